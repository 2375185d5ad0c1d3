"use client";

import type { ReactNode } from "react";
import { useHydrated } from "./use-hydrated";

/**
 * Disables every control inside it until the page's script has taken over. Before that a button would do nothing, and
 * a form would send its fields, a password too, in the address. Links work all along.
 */
export function NeedsScript({ children }: { children: ReactNode }): ReactNode {
  return (
    <fieldset role="none" disabled={!useHydrated()} className="contents disabled:[&_button]:cursor-progress">
      {children}
    </fieldset>
  );
}
