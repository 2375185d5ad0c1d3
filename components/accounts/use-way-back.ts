import useLocalStorageState from "use-local-storage-state";

/**
 * Where the person was headed when they found that they had forgotten their password. A mailed link carries that
 * itself. One that the operator hands over does not, so the browser remembers it too.
 */
export function useWayBack(): { wayBack: string | undefined; keep: (path: string) => void; forget: () => void } {
  const [wayBack, keep, { removeItem }] = useLocalStorageState<string | undefined>("parlour:after-reset");
  return { wayBack, keep, forget: removeItem };
}
