import { useEffect } from "react";
import { useKept } from "./use-kept";

/**
 * A secret that is shown once, kept through tabs and links until the thing that it opens leaves `liveIds`.
 * The list may lag behind the making, so a secret goes only once its thing has been seen there.
 */
export function useIssued<Secret>(
  key: string,
  liveIds: string[],
): [Secret | undefined, (id: string, secret: Secret) => void] {
  const [kept, keep] = useKept<{ id: string; secret: Secret; wasListed: boolean }>(key);
  const isListed = kept !== undefined && liveIds.includes(kept.id);
  useEffect(() => {
    if (kept && kept.wasListed !== isListed) keep(isListed ? { ...kept, wasListed: true } : undefined);
  });
  return [
    isListed || !kept?.wasListed ? kept?.secret : undefined,
    (id, secret) => keep({ id, secret, wasListed: false }),
  ];
}
