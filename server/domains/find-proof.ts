import { OutboundRefused, type Outbound } from "../platform/outbound/outbound";
import type { ProofPlaces } from "./domain.types";

const FILE_BOUNDS = { timeoutMs: 10_000, maxReplyBytes: 16 * 1024 };
const NO_SUCH_NAME = ["ENOTFOUND", "ENODATA"];

export function placesOf({ domain, code }: { domain: string; code: string }): ProofPlaces {
  return {
    recordName: `_parlour.${domain}`,
    fileUrl: `https://${domain}/.well-known/parlour-verification.txt`,
    line: `parlour-verification=${code}`,
  };
}

/** Some DNS consoles keep the quotes that were typed around a value. */
const holds = (lines: string[], line: string): boolean =>
  lines.some((each) => [line, `"${line}"`].includes(each.trim()));

async function problemWithRecord(outbound: Outbound, { recordName, line }: ProofPlaces): Promise<string | null> {
  try {
    return holds(await outbound.textRecordsOf(recordName), line) ? null : "The TXT record has another value.";
  } catch (error) {
    const isMissing = NO_SUCH_NAME.includes((error as NodeJS.ErrnoException).code ?? "");
    return isMissing ? "There is no TXT record of that name." : "DNS gave no answer.";
  }
}

async function problemWithFile(outbound: Outbound, { fileUrl, line }: ProofPlaces): Promise<string | null> {
  try {
    const reply = await outbound.fetchWithin(FILE_BOUNDS)(fileUrl);
    if (reply.ok) return holds((await reply.text()).split("\n"), line) ? null : "The file does not hold that line.";
    await reply.body?.cancel();
    return reply.headers.has("location")
      ? "The file's address redirects, and redirects are not followed."
      : `The file's address answers HTTP ${reply.status}.`;
  } catch (error) {
    const refused = [error, (error as Error).cause].find((each) => each instanceof OutboundRefused);
    return `The file could not be fetched.${refused ? ` ${refused.message}` : ""}`;
  }
}

/** Returns null if the domain publishes the line in either place. Otherwise it says what was wrong in each. */
export async function problemWithProof(outbound: Outbound, places: ProofPlaces): Promise<string | null> {
  const record = await problemWithRecord(outbound, places);
  const file = record && (await problemWithFile(outbound, places));
  return file && `${record} ${file}`;
}
