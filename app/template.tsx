"use client";

import { useEffect, type ReactNode } from "react";
import { countDoubleClicksOnce } from "@/components/ui/double-click";
import { NeedsScript } from "@/components/ui/needs-script";
import { useHydrated } from "@/components/ui/use-hydrated";

/** Wraps every page, so that controls are disabled until the script has loaded and a double click counts once. */
export default function PageTemplate({ children }: { children: ReactNode }): ReactNode {
  useEffect(() => countDoubleClicksOnce(), []);
  const hydrated = useHydrated();
  return (
    <>
      {/* It fades in late, so that a page which loads quickly never shows it. */}
      {!hydrated && (
        <p className="bg-caution-wash text-caution pointer-events-none fixed inset-x-0 bottom-0 z-40 py-0.5 text-center text-xs transition-opacity delay-700 starting:opacity-0 print:hidden">
          Buttons and fields work once this page’s script has loaded.
        </p>
      )}
      <NeedsScript>{children}</NeedsScript>
    </>
  );
}
