import { useSyncExternalStore } from "react";

/** After this long without an answer, a page says that it waits for the model. */
export const SLOW_SECONDS = 8;

function everySecond(onTick: () => void): () => void {
  const timer = setInterval(onTick, 1000);
  return () => clearInterval(timer);
}

/** Counts up by itself, since a model that hangs sends no news. It is 0 without a time, and negative before it. */
export function useSecondsSince(time: string | undefined): number {
  return useSyncExternalStore(
    everySecond,
    () => (time ? Math.floor((Date.now() - Date.parse(time)) / 1000) : 0),
    () => 0,
  );
}
