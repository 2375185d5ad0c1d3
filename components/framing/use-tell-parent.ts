import { useEffect } from "react";
import { useFraming } from "./framing";

/** Tells the app's page around this one how the seat stands. No other site gets the message, and it has nobody's words. */
export function useTellParent(standing: string, version: number | undefined): void {
  const framing = useFraming();
  useEffect(() => {
    if (!framing || window.parent === window) return;
    const { origins, room_id, side } = framing;
    // Not every browser says who the parent is. A message for another origin is dropped, but with a warning.
    const parents = origins.filter((origin) => origin === (location.ancestorOrigins as DOMStringList | undefined)?.[0]);
    for (const origin of parents.length > 0 ? parents : origins)
      window.parent.postMessage({ type: `parlour.${standing}`, room_id, side, version: version ?? null }, origin);
  }, [framing, standing, version]);
}
