import { attemptAt, type Attempt } from "@/components/api/attempt";
import { TypedText } from "@/components/ui/typed-text";

/** What a form needs to carry on after it was unmounted: its values, its unsaved text and its idempotency key. */
export class FormMemory {
  readonly typedText = new TypedText();
  values: unknown;
  private attempt: Attempt | null = null;

  keep(values: unknown): void {
    this.values = structuredClone(values);
  }

  retryKeyFor(request: unknown): string {
    this.attempt = attemptAt(request, this.attempt);
    return this.attempt.key;
  }

  endAttempt(): void {
    this.attempt = null;
  }
}

const named = new Map<string, FormMemory>();

/** A named memory lasts until the page is unloaded. It is never stored, as a form may hold a brief or a password. */
export function memoryFor(name: string | undefined): FormMemory {
  if (name === undefined || typeof window === "undefined") return new FormMemory();
  const memory = named.get(name) ?? new FormMemory();
  named.set(name, memory);
  return memory;
}
