import { unescape } from "node:querystring";
import { ExtKeyUsage, MessageImprint, TimeStampReq, TimeStampResp, type ContentInfo } from "pkijs";
import { Outbound } from "../../platform/outbound/outbound";
import { readTimestamp } from "../verify/seal-contents";

/** A timestamp must fit in the room that `addSeal` leaves for it. */
const BOUNDS = { timeoutMs: 8000, maxReplyBytes: 16 * 1024 };
const MOST_SKEW_MS = 10 * 60_000;
const TIME_STAMPING = "1.3.6.1.5.5.7.3.8";

/**
 * Asks an RFC 3161 authority for a timestamp of a signature, and checks its answer. The request needs no nonce, because
 * no two signatures are the same, so an old answer cannot fit.
 */
export async function fetchTimestamp(address: string, signature: ArrayBuffer): Promise<ContentInfo> {
  const { origin, pathname, search, hostname, username, password } = new URL(address);
  const login = username && Buffer.from(unescape(`${username}:${password}`)).toString("base64");
  const messageImprint = await MessageImprint.create("SHA-256", signature);
  // The operator chose this host, so it may be a private one.
  const reply = await new Outbound([hostname]).fetchWithin(BOUNDS)(origin + pathname + search, {
    method: "POST",
    headers: { "content-type": "application/timestamp-query", ...(login && { authorization: `Basic ${login}` }) },
    body: new TimeStampReq({ version: 1, messageImprint, certReq: true }).toSchema().toBER(),
  });
  const body = await reply.arrayBuffer();
  if (reply.status !== 200) throw new Error(`It answered HTTP ${reply.status}.`);
  const { status, timeStampToken } = TimeStampResp.fromBER(body);
  if (!timeStampToken) throw new Error(`It refused, with the status ${status.status}.`);

  const timestamp = await readTimestamp(timeStampToken, signature);
  if (!timestamp) throw new Error("Its timestamp is for other data, or is not properly signed.");
  const isForTimestamps = timestamp.authority.extensions?.some(
    ({ parsedValue }) => parsedValue instanceof ExtKeyUsage && parsedValue.keyPurposes.includes(TIME_STAMPING),
  );
  if (!isForTimestamps) throw new Error("Its certificate is not one for timestamps.");
  if (Math.abs(+timestamp.at - Date.now()) > MOST_SKEW_MS)
    throw new Error(`Its time, ${timestamp.at.toISOString()}, is over ten minutes from this server's.`);
  return timeStampToken;
}
