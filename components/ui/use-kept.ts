import { useSyncExternalStore } from "react";

const kept = new Map<string, unknown>();
const listeners = new Set<() => void>();

function subscribe(onChange: () => void): () => void {
  listeners.add(onChange);
  return () => listeners.delete(onChange);
}

/** State that outlasts its component, through tabs, links and Back. It is only in memory, so it may be a secret. */
export function useKept<Value>(key: string): [Value | undefined, (value: Value | undefined) => void] {
  const value = useSyncExternalStore(
    subscribe,
    () => kept.get(key) as Value | undefined,
    () => undefined,
  );
  function keep(next: Value | undefined): void {
    kept.set(key, next);
    for (const listener of listeners) listener();
  }
  return [value, keep];
}
