import type { AuthActions } from "../../accounts/auth-bridge";
import type { Caller } from "../../router";
import type { Instance } from "../instance";
import type { Core } from "./core";

/** An object that has every path, and calls `invoke` with the one taken. It is no promise, so it can be awaited. */
function everyPath(invoke: (path: string[], input: unknown) => Promise<unknown>, path: string[] = []): object {
  return new Proxy((input: unknown) => invoke(path, input), {
    get: (_, name) => (typeof name === "string" && name !== "then" ? everyPath(invoke, [...path, name]) : undefined),
  });
}

/** Gives a `Core`, on this thread or another, the shape that pages use. */
export function instanceOver(core: Core): Instance {
  return {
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
