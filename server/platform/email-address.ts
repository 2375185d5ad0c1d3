import { z } from "zod";

// Pages import this file too.

/** Does not match a domain with characters that `URL` would cut off or decode, so that validation refuses it. */
const INTERNATIONAL_DOMAIN = /(?<=@)(?=.*\P{ASCII})[\w.\P{ASCII}-]+$/u;

/** Converts an international domain to ASCII as browsers do, so that both spellings are one address. */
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

/** Many providers deliver `a.b+c@` to the mailbox of `ab@`, so those count as one. */
export function mailboxOf(address: string): string {
  return address.replace(/\+.*(?=@)|\.(?=.*@)/g, "");
}
