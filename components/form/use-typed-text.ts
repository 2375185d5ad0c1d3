import { useEffect, useState, type RefObject } from "react";

const QUESTION = "Throw away what you typed?";

/** What has been typed into a form and not saved. */
export class TypedText {
  private readonly fields = new Map<string, { saved: string; typed: string }>();

  note(name: string, before: string, typed: string): void {
    this.fields.set(name, { saved: this.fields.get(name)?.saved ?? before, typed });
  }

  exists(): boolean {
    return [...this.fields.values()].some(({ saved, typed }) => typed !== saved && typed.trim() !== "");
  }

  forget(): void {
    this.fields.clear();
  }
}

// A page asks once, however many forms it has.
const guarded = new Set<TypedText>();
const pageHoldsText = (): boolean => [...guarded].some((text) => text.exists());

function askBeforeUnload(event: Event): void {
  if (pageHoldsText()) event.preventDefault();
}

/** Going back within the app unloads nothing, so the browser would not ask. */
function askBeforeBack(event: NavigateEvent): void {
  const { sameDocument, url } = event.destination;
  const leaves = event.navigationType === "traverse" && url.split("#")[0] !== location.href.split("#")[0];
  if (leaves && sameDocument && event.cancelable && pageHoldsText() && !confirm(QUESTION)) event.preventDefault();
}

/** Asks before Escape, Back, a reload or closing the tab throws the text away. */
export function useTypedText(form: RefObject<HTMLFormElement | null>, asks: boolean): TypedText {
  const [text] = useState(() => new TypedText());
  useEffect(() => {
    if (!asks) return;
    guarded.add(text);
    addEventListener("beforeunload", askBeforeUnload);
    if ("navigation" in window) navigation.addEventListener("navigate", askBeforeBack);

    const dialog = form.current?.closest("dialog");
    function askBeforeClose(event: Event): void {
      if (!dialog || !event.cancelable || !text.exists()) return;
      if (confirm(QUESTION)) text.forget();
      else event.preventDefault();
    }
    const listening = new AbortController();
    // A dialog lets `cancel` be refused only once in a row, so Escape is caught as a key. A phone's Back has no key.
    addEventListener(
      "keydown",
      (event) => event.key === "Escape" && !event.isComposing && askBeforeClose(event),
      listening,
    );
    dialog?.addEventListener("cancel", askBeforeClose, listening);
    return () => {
      listening.abort();
      guarded.delete(text);
    };
  }, [form, asks, text]);
  return text;
}
