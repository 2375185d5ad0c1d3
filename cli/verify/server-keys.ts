import { keySet, type KeySet } from "../../server/documents/document.types";
import { fetchText } from "../call-server";
import { readText } from "../options";
import { serverOrigin } from "../room-address";
import { parseSaved } from "./check-certificate";

export interface ServerKeyOptions {
  keys?: string;
  server?: string;
}

export async function fetchKeys(server: string): Promise<KeySet> {
  const url = `${serverOrigin(server)}/.well-known/jwks.json`;
  return parseSaved(keySet, await fetchText(url, { retry: 0 }), `${url} is not a Parlour server's list of keys.`);
}

export async function serverKeysOf({ keys: path, server }: ServerKeyOptions): Promise<KeySet | undefined> {
  if (path) return parseSaved(keySet, await readText(undefined, path), `${path} is not a server's jwks.json.`);
  return server ? fetchKeys(server) : undefined;
}
