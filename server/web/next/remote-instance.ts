import { once } from "node:events";
import type { IncomingMessage } from "node:http";
import { pipeline } from "node:stream/promises";
import { ReadableStream } from "node:stream/web";
import type { MessagePort } from "node:worker_threads";
import { transfer, type Remote } from "comlink";
import type { AuthActions } from "../../accounts/auth-bridge";
import type { Caller } from "../../router";
import type { Instance } from "../instance";
import type { Api } from "../listeners";
import { URL_HEADER } from "./attached-peer";
import type { Core } from "./core";
import { endToEnd, requestThrough } from "./port-request";

const WITHOUT_BODY = [204, 304];

async function serve(core: Remote<Core>, api: Api, { method, headers, body, signal }: Request): Promise<Response> {
  const connect = (port: MessagePort): void =>
    void core.connect(api, transfer(port, [port as unknown as Transferable]));
  const path = headers.get(URL_HEADER);
  const inner = requestThrough(connect, { method, path, headers: endToEnd(Object.fromEntries(headers)), signal });
  inner.on("error", () => undefined);
  // A refusal may come before the body has been read.
  pipeline((body as ReadableStream | null) ?? [], inner).catch(() => undefined);
  const [reply] = (await once(inner, "response")) as [IncomingMessage];
  const { statusCode: status = 500 } = reply;
  const { "transfer-encoding": framing, ...fields } = endToEnd(reply.headers);
  const isEmpty = method === "HEAD" || WITHOUT_BODY.includes(status);
  if (isEmpty) reply.resume();
  return new Response(isEmpty ? null : (ReadableStream.from(reply) as BodyInit), {
    status,
    headers: Object.entries(fields).flatMap(([name, values = []]) =>
      [values].flat().map((value) => [name, value] as [string, string]),
    ),
  });
}

/** An object that has every path, and calls `invoke` with the one taken. It is no promise, so it can be awaited. */
function everyPath(invoke: (path: string[], input: unknown) => Promise<unknown>, path: string[] = []): object {
  return new Proxy((input: unknown) => invoke(path, input), {
    get: (_, name) => (typeof name === "string" && name !== "then" ? everyPath(invoke, [...path, name]) : undefined),
  });
}

export function remoteInstance(core: Remote<Core>): Instance {
  return {
    serve: (api, request) => serve(core, api, request),
    callerFor: (headers) =>
      everyPath(async (path, input) => {
        const outcome = await core.call([...headers], path, input);
        if ("refusal" in outcome) throw Object.assign(new Error(outcome.refusal.message), outcome);
        return outcome.data;
      }) as Caller,
    async authBridge(headers) {
      const action = <Name extends keyof AuthActions>(name: Name): AuthActions[Name] =>
        ((...args: unknown[]) => core.authAction([...headers], name, args)) as AuthActions[Name];
      return {
        ...(await core.authSettings([...headers])),
        withPassword: action("withPassword"),
        withProvider: action("withProvider"),
        account: action("account"),
        signOut: action("signOut"),
        warn: action("warn"),
      };
    },
    apiDocument: (headers) => core.apiDocument([...headers]),
  };
}
