import { getTRPCErrorFromUnknown, type AnyTRPCProcedure, type TRPCRouterRecord } from "@trpc/server";

// tRPC's own caller copies its options key by key at every step, and builds proxies for every call. That was a tenth
// of a post's cost. This runs the same procedures, with all their middleware.

interface Call {
  ctx: object;
  signal: AbortSignal | undefined;
}
type Outcome = { ok: true; data: unknown } | { ok: false; error: Error };
type Middleware = (options: object) => Outcome | Promise<Outcome>;

async function invoke({ _def }: AnyTRPCProcedure, path: string, call: Call, given: unknown): Promise<unknown> {
  const { type, meta, middlewares } = _def as typeof _def & { middlewares: Middleware[] };
  const getRawInput = (): Promise<unknown> => Promise.resolve(given);
  async function step(index: number, ctx: object, input: unknown): Promise<Outcome> {
    const next = (changes: { ctx?: object; input?: unknown } = {}): Promise<Outcome> =>
      step(
        index + 1,
        changes.ctx ? Object.assign({}, ctx, changes.ctx) : ctx,
        "input" in changes ? changes.input : input,
      );
    try {
      return await (middlewares[index] as Middleware)({
        ctx,
        type,
        path,
        meta,
        input,
        getRawInput,
        signal: call.signal,
        next,
      });
    } catch (cause) {
      return { ok: false, error: getTRPCErrorFromUnknown(cause) };
    }
  }
  const outcome = await step(0, call.ctx, undefined);
  if (!outcome.ok) throw outcome.error;
  return outcome.data;
}

/** A class with a getter for each of the router's procedures and branches. */
export function callerClassOf(record: TRPCRouterRecord, prefix = ""): new (call: Call) => object {
  class Branch {
    readonly #call: Call;

    constructor(call: Call) {
      this.#call = call;
    }

    static {
      for (const [name, entry] of Object.entries(record)) {
        const path = prefix + name;
        const Inner = typeof entry === "function" ? null : callerClassOf(entry, `${path}.`);
        Object.defineProperty(this.prototype, name, {
          get(this: Branch): object {
            if (Inner) return new Inner(this.#call);
            return (input: unknown) => invoke(entry as AnyTRPCProcedure, path, this.#call, input);
          },
        });
      }
    }
  }
  return Branch;
}
