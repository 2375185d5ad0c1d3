/** What has been typed into a form and not saved. */
export class TypedText {
  private readonly fields = new Map<string, { saved: string; typed: string }>();

  note(name: string, before: string, typed: string): void {
    this.fields.set(name, { saved: this.fields.get(name)?.saved ?? before, typed });
  }

  typedIn(name: string): string | undefined {
    return this.fields.get(name)?.typed;
  }

  exists(): boolean {
    return [...this.fields.values()].some(({ saved, typed }) => typed !== saved && typed.trim() !== "");
  }

  forget(): void {
    this.fields.clear();
  }
}

/** The forms whose unsaved text is lost when they are unmounted. */
export const formsWithTextAtRisk = new Map<TypedText, Element>();

/** Call this before removing a part of the page. If any form in it has unsaved text, it asks the person once. */
export function mayDiscard(within: Element | null): boolean {
  const holdsText = [...formsWithTextAtRisk].some(([text, form]) => within?.contains(form) && text.exists());
  return !holdsText || confirm("Throw away what you typed?");
}
