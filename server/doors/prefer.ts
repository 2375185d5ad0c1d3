import type { Input } from "./route";

const MINIMAL = /(?:^|,)\s*return\s*=\s*"?minimal"?\s*(?:[,;]|$)/i;

/** Whether the caller asks not to be sent its own message back (RFC 7240). If so, the reply's headers confirm it. */
export function prefersMinimal({ call, response }: Pick<Input, "call" | "response">): boolean {
  if (!MINIMAL.test(call.req.header("prefer") ?? "")) return false;
  response.headers["preference-applied"] = "return=minimal";
  return true;
}
