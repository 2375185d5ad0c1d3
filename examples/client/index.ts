import createClient, { type Client } from "openapi-fetch";
import type { components, paths } from "./api";

/** A client of the apps API, in which every path, field and reply is typed. */
export function createParlour(baseUrl: string, key: string): Client<paths> {
  return createClient<paths>({ baseUrl, headers: { authorization: `Bearer ${key}` } });
}

/** A call's reply, or its refusal as an error. */
export async function replyOf<Reply>(
  call: Promise<{ data?: Reply; error?: components["schemas"]["AppsError"] }>,
): Promise<Reply> {
  const { data, error } = await call;
  if (data !== undefined) return data;
  throw new Error(error?.error ? `${error.error.message} ${error.error.hint}` : "Parlour gave no reply.");
}
