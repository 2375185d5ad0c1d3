import { notFound, redirect } from "next/navigation";
import { pageOn } from "@/server/accounts/return-path";
import type { Caller } from "@/server/router";
import { serverCaller } from "@/server/web/server-caller";

/** Sends a guest to sign in, and back to `path` afterwards. For any other account there is no such page. */
export async function requireOperator(path: string): Promise<Caller> {
  const api = await serverCaller();
  const person = await api.accounts.me();
  if (!person) redirect(pageOn("/sign-in", path));
  if (!person.isOperator) notFound();
  return api;
}
