"use client";

import { createContext, use, useEffect, useRef, useState, type ReactNode } from "react";
import { surviveTranslation } from "./survive-translation";

const IsTranslated = createContext(false);

const PROBE = "This page is written in English.";

/** No browser tells a page that it is being translated, so this one watches a sentence of its own. */
export function TranslationProvider({ children }: { children: ReactNode }): ReactNode {
  const probe = useRef<HTMLSpanElement>(null);
  const [isTranslated, setTranslated] = useState(false);

  useEffect(() => {
    const [sentence, page] = [probe.current, document.documentElement];
    if (!sentence) return;
    const isChanged = (): boolean => sentence.innerHTML !== PROBE || page.className.includes("translated-");
    // Translators wrap words in <font>, which no page of ours has, and may reach other words before the sentence.
    surviveTranslation(() => isChanged() || document.querySelector("body font") !== null);
    const observer = new MutationObserver(() => setTranslated(isChanged()));
    observer.observe(sentence, { subtree: true, childList: true, characterData: true });
    observer.observe(page, { attributeFilter: ["class"] });
    return () => observer.disconnect();
  }, []);

  return (
    <IsTranslated value={isTranslated}>
      <span ref={probe} aria-hidden className="sr-only fixed select-none">
        {PROBE}
      </span>
      {children}
    </IsTranslated>
  );
}

/** Words that someone may approve. The browser never translates them, and gets a copy to translate instead. */
export function ExactWords({ children }: { children: ReactNode }): ReactNode {
  const isTranslated = use(IsTranslated);
  return (
    <>
      {isTranslated && (
        <div className="mb-3 print:hidden">
          <div role="group" aria-label="Translation" className="border-edge/70 rounded-lg border border-dashed p-3">
            <p className="eyebrow mb-2">Your browser’s translation, which binds nobody</p>
            {children}
          </div>
          <p className="eyebrow mt-4">The original words, which are what counts</p>
        </div>
      )}
      <div translate="no">{children}</div>
    </>
  );
}
