import { z } from "zod";

// Pages import this file too.

/** Characters that would end a URL's host, or be decoded in it, are left for the check to refuse. */
const INTERNATIONAL_DOMAIN = /(?<=@)(?=.*\P{ASCII})[\w.\P{ASCII}-]+$/u;

/** As browsers do, so that both spellings of a domain are one address. */
function withAsciiDomain(address: string): string {
  return address.replace(INTERNATIONAL_DOMAIN, (domain) =>
    URL.canParse(`http://${domain}`) ? new URL(`http://${domain}`).hostname : domain,
  );
}

/** What a browser's e-mail field accepts. The second pattern admits a few more, which stored accounts may have. */
export const emailAddress = z
  .string()
  .trim()
  .max(254, { error: "must have at most 254 characters", abort: true })
  .overwrite(withAsciiDomain)
  .toLowerCase()
  .max(254, "must have at most 254 characters")
  .refine(
    (address) => z.regexes.html5Email.test(address) || z.regexes.email.test(address),
    "must be one e-mail address, such as name@example.com",
  );

/** Many providers put `a.b+c@` in the mailbox of `ab@`, so those count as one. */
export function mailboxOf(address: string): string {
  return address.replace(/\+.*(?=@)|\.(?=.*@)/g, "");
}
