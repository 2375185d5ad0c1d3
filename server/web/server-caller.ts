import { headers } from "next/headers";
import type { Caller } from "../router";
import { instance } from "./instance";

export { refusalOf } from "./instance";

/** The procedures, for a server component, on behalf of the request being rendered. */
export async function serverCaller(): Promise<Caller> {
  // Reading the headers first marks the page as dynamic, so that a build never needs the server.
  const requestHeaders = await headers();
  return instance().callerFor(requestHeaders);
}
