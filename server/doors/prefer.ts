import type { Input } from "./route";

const MINIMAL = /(?:^|,)\s*return\s*=\s*"?minimal"?\s*(?:[,;]|$)/i;

/** Whether the caller asks not to be sent its own words back (RFC 7240). The reply then says that it was heeded. */
export function prefersMinimal({ call, response }: Pick<Input, "call" | "response">): boolean {
  if (!MINIMAL.test(call.req.header("prefer") ?? "")) return false;
  response.headers["preference-applied"] = "return=minimal";
  return true;
}
