import { useEffect } from "react";
import { useKept } from "./use-kept";

/**
 * Keeps a secret that is shown once, across tabs and links, until the id of its token or invitation leaves `liveIds`.
 * That list may not yet have a new id, so a secret is dropped only after its id has been in the list.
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
