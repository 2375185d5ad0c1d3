import { useEffect, type RefObject } from "react";
import { mayDiscard, formsWithTextAtRisk, type TypedText } from "@/components/ui/typed-text";

/** Going back within the app unloads nothing, so the browser would not ask. */
function askBeforeBack(event: NavigateEvent): void {
  const { sameDocument, url } = event.destination;
  const leaves = event.navigationType === "traverse" && url.split("#")[0] !== location.href.split("#")[0];
  if (leaves && sameDocument && event.cancelable && !mayDiscard(document.body)) event.preventDefault();
}

interface Guarding {
  asks: boolean;
  /** Whether the text survives its form's unmounting, so that only unloading the page loses it. */
  isKept: boolean;
}

/** Asks before Escape, a link, a tab, Back, a reload or closing the page throws the text away. */
export function useTypedText(
  form: RefObject<HTMLFormElement | null>,
  text: TypedText,
  { asks, isKept }: Guarding,
): void {
  useEffect(() => {
    if (!asks || !form.current) return;
    const listening = new AbortController();
    addEventListener("beforeunload", (event) => text.exists() && event.preventDefault(), listening);
    if (isKept) return () => listening.abort();

    formsWithTextAtRisk.set(text, form.current);
    if ("navigation" in window) navigation.addEventListener("navigate", askBeforeBack);
    const dialog = form.current.closest("dialog");
    function askBeforeClose(event: Event): void {
      if (!dialog || !event.cancelable || !text.exists()) return;
      if (mayDiscard(form.current)) text.forget();
      else event.preventDefault();
    }
    // A dialog lets `cancel` be refused only once in a row, so Escape is caught as a key. A phone's Back has no key.
    addEventListener(
      "keydown",
      (event) => event.key === "Escape" && !event.isComposing && askBeforeClose(event),
      listening,
    );
    dialog?.addEventListener("cancel", askBeforeClose, listening);
    return () => {
      listening.abort();
      formsWithTextAtRisk.delete(text);
    };
  }, [form, asks, isKept, text]);
}
