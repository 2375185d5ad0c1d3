import { NextRequest } from "next/server";
import type { AuthBridge } from "@/server/accounts/auth-bridge";
import { readJson } from "@/server/doors/read-body";
import { Refusal } from "@/server/platform/refusal";

const MAX_BYTES = 16 * 1024;
/** Leaves out `_log`, through which anyone could write to the log. */
const POSTED_ACTIONS = ["signin", "signout", "callback"];

/** The request as next-auth may see it: from our own pages, of a bounded size, and with only text in its fields. */
export async function checkedRequest(request: NextRequest, action: string, bridge: AuthBridge): Promise<NextRequest> {
  const url = new URL(request.url);
  // Otherwise a link on another site could choose the way back, and with it an invitation.
  url.searchParams.delete("callbackUrl");
  if (request.method !== "POST") return new NextRequest(url);
  if (bridge.isForeign) throw new Refusal("foreign_origin", "Only Parlour's own pages may make this call.");
  if (!POSTED_ACTIONS.includes(action)) throw new Refusal("route_not_found", "There is no such route.");
  const fields = Object.entries(await readJson(request, { maxBytes: MAX_BYTES, takesForm: true }));
  const body = new URLSearchParams(fields.filter((field): field is [string, string] => typeof field[1] === "string"));
  return new NextRequest(url, { method: "POST", body });
}
