import { createHash } from "node:crypto";
import Negotiator from "negotiator";
import { send, type Call } from "./call";

/** Browsers were given the page before they got here. JSON serves everyone else who does not ask for text. */
export function prefersText({ req }: Call): boolean {
  const accept = req.header("accept");
  if (!accept?.toLowerCase().includes("text/")) return false;
  const best = new Negotiator({ headers: { accept } }).mediaType(["application/json", "text/markdown", "text/plain"]);
  return best?.startsWith("text/") ?? false;
}

/** The tag is a hash of the reply itself, so it changes exactly when the reply does. */
export function sendTagged(call: Call, body: string, type: string): Response {
  const etag = `W/"${createHash("sha256").update(body).digest("base64url").slice(0, 27)}"`;
  const headers = { etag, "retry-after": "5", vary: "Accept" };
  if (call.req.header("if-none-match") === etag) return send(call, 304, null, headers);
  return send(call, 200, body, { "content-type": type, ...headers });
}
