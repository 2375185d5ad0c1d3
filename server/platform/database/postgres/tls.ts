import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { StartupError } from "../../startup-error";

// node-postgres treats `prefer`, `require` and `verify-ca` as `verify-full`. So `verify-full` is tried first, and then
// each weaker option that libpq would accept. The first that works is used until the process ends.

export const parametersOf = (url: string): URLSearchParams => new URLSearchParams(/\?(.*)/s.exec(url)?.[1]);

interface TlsOption {
  /** These are appended to the URL, and override earlier parameters of the same name. */
  parameters: string;
  /** The protection that this option lacks, although the URL asks for TLS. */
  lacks?: string;
}

const PLAIN = "sslmode=disable";
const UNVERIFIED = "sslmode=no-verify";

const CERTIFICATE_FAULT = /CERT|UNABLE_TO_VERIFY/;
const TLS_MISSING = /does not support SSL/;
const TLS_WANTED = /no encryption|SSL off|(SSL|TLS).* required|insecure/i;

function tlsOptionsFor(url: string): TlsOption[] {
  const given = parametersOf(url);
  const own = ["ssl", "sslrootcert", "sslcert", "sslkey", "sslnegotiation"].some((name) => given.has(name));
  const mode = given.get("sslmode") ?? (own ? undefined : process.env.PGSSLMODE);
  const usualRoot = join(homedir(), ".postgresql", "root.crt");
  const root = given.get("sslrootcert") ?? process.env.PGSSLROOTCERT ?? (existsSync(usualRoot) ? usualRoot : "");
  if (root === "system" && (own || mode) && mode !== "disable")
    return [{ parameters: "sslmode=verify-full&sslrootcert=" }];
  if (!mode && !own) return [{ parameters: "" }, { parameters: "sslmode=verify-full" }, { parameters: UNVERIFIED }];
  if (!mode || given.has("uselibpqcompat") || !/^(allow|prefer|require|verify-(ca|full))$/.test(mode))
    return [{ parameters: "" }];

  const withRoot = `sslrootcert=${encodeURIComponent(root).replaceAll("%2F", "/")}`;
  const options: (TlsOption | false)[] = [
    { parameters: "sslmode=verify-full" },
    root !== "" && !given.has("sslrootcert") && { parameters: `sslmode=verify-full&${withRoot}` },
    root !== "" &&
      mode !== "verify-full" && {
        parameters: `uselibpqcompat=true&sslmode=verify-ca&${withRoot}`,
        lacks: "a check of the certificate's host name",
      },
    root === "" && !mode.startsWith("verify") && { parameters: UNVERIFIED, lacks: "a check of the certificate" },
    (mode === "allow" || mode === "prefer") && { parameters: PLAIN, lacks: "encryption" },
  ];
  return options.filter((option) => option !== false);
}

/** Whether this error is a reason to try the option. A wrong password, say, must not weaken the connection. */
function justifies({ parameters }: TlsOption, error: unknown): boolean {
  const { code = "", message } = error as NodeJS.ErrnoException;
  if (parameters === PLAIN) return TLS_MISSING.test(message);
  return CERTIFICATE_FAULT.test(code) || TLS_WANTED.test(message);
}

/** Connects with the strongest option that works and `sslmode` allows. Returns its URL and the result of `look`. */
export async function negotiateTls<Seen>(
  { setting, url, dataDir }: { setting: string; url: string; dataDir: string },
  look: (url: string) => Promise<Seen>,
): Promise<{ url: string; seen: Seen }> {
  const options = tlsOptionsFor(url);
  // A marker file records a verified connection, so that an impostor cannot get the check dropped at a later start.
  const withoutPassword = url.replace(/\/\/.*@/, "//").replace(/\bpassword=[^&]*/, "");
  const mark = join(dataDir, "verified", createHash("sha256").update(withoutPassword).digest("hex").slice(0, 16));
  let failure: Error | undefined;
  for (const option of options) {
    if (failure && !justifies(option, failure)) continue;
    if (option.lacks && existsSync(mark)) {
      throw new StartupError(
        `${setting} led to a verified server before, and now fails: ${failure?.message}. If that is as it should be, delete ${mark}.`,
      );
    }
    const chosen = option.parameters ? `${url}${url.includes("?") ? "&" : "?"}${option.parameters}` : url;
    try {
      const seen = await look(chosen);
      if (option.lacks) {
        console.warn(
          `${setting} connects without ${option.lacks}, as its sslmode allows. For more, set sslmode=verify-full and sslrootcert.`,
        );
      } else if (options.some(({ lacks }) => lacks)) await remember(mark);
      return { url: chosen, seen };
    } catch (error) {
      failure = error as Error;
    }
  }
  throw failure as Error;
}

/** Failures are ignored, because DATA_DIR need not be writable when PostgreSQL is used. */
async function remember(mark: string): Promise<void> {
  await mkdir(dirname(mark), { recursive: true, mode: 0o700 })
    .then(() => writeFile(mark, ""))
    .catch(() => undefined);
}
