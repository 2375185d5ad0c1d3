import { createHash } from "node:crypto";
import Negotiator from "negotiator";
import { send, type Call } from "./call";
import { sendInParts, type Parts } from "./send-in-parts";

/** Browsers were given the page before they got here. JSON serves everyone else who does not ask for text. */
export function prefersText({ req }: Call): boolean {
  const accept = req.header("accept");
  if (!accept?.toLowerCase().includes("text/")) return false;
  const best = new Negotiator({ headers: { accept } }).mediaType(["application/json", "text/markdown", "text/plain"]);
  return best?.startsWith("text/") ?? false;
}

/** The ETag is a hash of the reply. For a streamed reply it covers only the ends, which hold its cursor. */
export function sendTagged(call: Call, body: string | Parts, type: string): Response {
  const known = typeof body === "string" ? body : body.head + body.foot;
  const etag = `W/"${createHash("sha256").update(known).digest("base64url").slice(0, 27)}"`;
  const headers = { etag, "retry-after": "5", vary: "Accept" };
  if (call.req.header("if-none-match") === etag) return send(call, 304, null, headers);
  const typed = { "content-type": type, ...headers };
  return typeof body === "string" ? send(call, 200, body, typed) : sendInParts(call, body, typed);
}
