import type { NextRequest } from "next/server";
import NextAuth from "next-auth";
import { isRefusal } from "@/server/platform/refusal";
import { instance } from "@/server/web/instance";
import { authOptionsFor } from "./auth-options";
import { checkedRequest } from "./checked-request";

async function auth(request: NextRequest, route: { params: Promise<{ nextauth: string[] }> }): Promise<Response> {
  const refused = instance().doors?.refuseHost(request);
  if (refused) return refused;
  const bridge = await instance().authBridge(request.headers);
  const [action = ""] = (await route.params).nextauth;
  try {
    return (await NextAuth(await checkedRequest(request, action, bridge), route, authOptionsFor(bridge))) as Response;
  } catch (error) {
    if (!isRefusal(error)) throw error;
    const { reason: code, message, hint, status } = error;
    return Response.json({ error: { code, message, hint } }, { status });
  }
}

export { auth as GET, auth as POST };
