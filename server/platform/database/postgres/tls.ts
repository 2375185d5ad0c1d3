import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { StartupError } from "../../startup-error";

// node-postgres takes `prefer`, `require` and `verify-ca` for `verify-full`. So that is tried first, and then each
// weaker way that libpq would accept. The first that works holds for as long as the process runs.

export const parametersOf = (url: string): URLSearchParams => new URLSearchParams(/\?(.*)/s.exec(url)?.[1]);

interface Way {
  /** Added to the URL, where the last of a name counts. */
  parameters: string;
  /** What it leaves unchecked, though the URL asks for TLS. */
  lacks?: string;
}

const PLAIN = "sslmode=disable";
const UNVERIFIED = "sslmode=no-verify";

const CERTIFICATE_FAULT = /CERT|UNABLE_TO_VERIFY/;
const TLS_MISSING = /does not support SSL/;
const TLS_WANTED = /no encryption|SSL off|(SSL|TLS).* required|insecure/i;

function waysFor(url: string): Way[] {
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
  const ways: (Way | false)[] = [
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
  return ways.filter((way) => way !== false);
}

/** Any other failure, a wrong password above all, must not lead to a weaker connection. */
function leadsTo({ parameters }: Way, error: unknown): boolean {
  const { code = "", message } = error as NodeJS.ErrnoException;
  if (parameters === PLAIN) return TLS_MISSING.test(message);
  return CERTIFICATE_FAULT.test(code) || TLS_WANTED.test(message);
}

/** Connects in the strongest way that works and `sslmode` allows. Gives the URL for that way, and what `look` saw. */
export async function negotiateTls<Seen>(
  { setting, url, dataDir }: { setting: string; url: string; dataDir: string },
  look: (url: string) => Promise<Seen>,
): Promise<{ url: string; seen: Seen }> {
  const ways = waysFor(url);
  // Without this memory, whoever stood in for the server during a start could have the check dropped.
  const withoutPassword = url.replace(/\/\/.*@/, "//").replace(/\bpassword=[^&]*/, "");
  const mark = join(dataDir, "verified", createHash("sha256").update(withoutPassword).digest("hex").slice(0, 16));
  let failure: Error | undefined;
  for (const way of ways) {
    if (failure && !leadsTo(way, failure)) continue;
    if (way.lacks && existsSync(mark)) {
      throw new StartupError(
        `${setting} led to a verified server before, and now fails: ${failure?.message}. If that is as it should be, delete ${mark}.`,
      );
    }
    const chosen = way.parameters ? `${url}${url.includes("?") ? "&" : "?"}${way.parameters}` : url;
    try {
      const seen = await look(chosen);
      if (way.lacks) {
        console.warn(
          `${setting} connects without ${way.lacks}, as its sslmode allows. For more, set sslmode=verify-full and sslrootcert.`,
        );
      } else if (ways.some(({ lacks }) => lacks)) await remember(mark);
      return { url: chosen, seen };
    } catch (error) {
      failure = error as Error;
    }
  }
  throw failure as Error;
}

/** With PostgreSQL, DATA_DIR need not be writable. */
async function remember(mark: string): Promise<void> {
  await mkdir(dirname(mark), { recursive: true, mode: 0o700 })
    .then(() => writeFile(mark, ""))
    .catch(() => undefined);
}
