import { z } from "zod";
import { quoted } from "../platform/names";
import { Refusal } from "../platform/refusal";
import { fingerprintOf } from "./digests";
import { publicJwk, PUBLISHED_KEYS_PATH } from "./key.types";

// The keys that a verifier has learned from the parties themselves, and not from the server.

/** One of these keys must have signed. A single fingerprint is a list of one. */
export interface KnownKeys {
  fingerprints: string[];
  /** The name of the party whose keys these are. */
  party?: string;
  /** The domain that publishes them. They stand for each party that a certificate shows with it. */
  domain?: string;
}

/** Splits `NAME=VALUE` at its last sign, because a name may hold one. */
export function partyAndValueIn(given: string): { party?: string; value: string } {
  const unpadded = given.trim().replace(/=$/, "");
  const at = unpadded.lastIndexOf("=");
  return { party: unpadded.slice(0, Math.max(at, 0)).trim() || undefined, value: unpadded.slice(at + 1).trim() };
}

/** Reads `FINGERPRINT` or `NAME=FINGERPRINT`. */
export function readFingerprint(given: string): KnownKeys {
  const { party, value } = partyAndValueIn(given);
  const fingerprint = value.replace(/\s/g, "");
  if (/^[\w-]{43}$/.test(fingerprint)) return { party, fingerprints: [fingerprint] };
  const message = `${quoted(value.slice(0, 80))} is not a fingerprint, which has 43 letters, digits, hyphens or underscores.`;
  throw new Refusal("invalid_request", message);
}

const publishedKeys = z.object({ domain: z.string().optional(), keys: z.array(publicJwk).min(1) });

/** Reads an organization's published keys. */
export async function readPublishedKeys(json: string, party?: string): Promise<KnownKeys> {
  try {
    const { domain, keys } = publishedKeys.parse(JSON.parse(json.trim()));
    return { party, domain: domain?.toLowerCase(), fingerprints: await Promise.all(keys.map(fingerprintOf)) };
  } catch {
    const message = `A party's keys must be JSON with a list of \`keys\`, as its ${PUBLISHED_KEYS_PATH} is.`;
    throw new Refusal("invalid_request", message);
  }
}
