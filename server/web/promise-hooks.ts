import { AsyncLocalStorage } from "node:async_hooks";

/** For a render that goes on a little after its reader has left. */
const LINGER_MS = 100;

/**
 * Next keeps a request's context in AsyncLocalStorage. Before Node 24, its first use hooks every promise of the process
 * for good, which costs agents a third of their turns. This ends the hooks whenever Next has no request in hand, and
 * a storage's next use brings them back. Parlour's own code must therefore use none.
 */
export function hookPromisesOnlyDuring(): <Result>(work: () => Promise<Result>) => Promise<Result> {
  const used = new Set<AsyncLocalStorage<unknown>>();
  const { prototype } = AsyncLocalStorage;
  // React makes its storages out of reach, so they are known only by their use.
  // eslint-disable-next-line @typescript-eslint/unbound-method -- the proxy passes `this` on
  prototype.run = new Proxy(prototype.run, {
    apply(run, storage: AsyncLocalStorage<unknown>, args): unknown {
      used.add(storage);
      return Reflect.apply(run, storage, args);
    },
  });

  let inHand = 0;
  const lull = setTimeout(() => {
    if (inHand > 0) return;
    for (const storage of used) storage.disable();
    used.clear();
  }, LINGER_MS).unref();

  return async (work) => {
    inHand++;
    try {
      return await work();
    } finally {
      if (--inHand === 0) lull.refresh();
    }
  };
}
