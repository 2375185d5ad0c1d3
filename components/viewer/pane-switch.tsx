import type { ReactNode } from "react";
import { countOf } from "@/components/room/room-wording";

const PANE =
  "text-muted aria-pressed:bg-sheet aria-pressed:text-ink aria-pressed:border-edge/60 h-8 grow basis-0 rounded-md border border-transparent text-sm font-medium";

interface PaneSwitchProps {
  versions?: number;
  readsDocument: boolean;
  onChange: (readsDocument: boolean) => void;
}

/** Switches between the talk and the document on a screen that is too narrow for both. */
export function PaneSwitch({ versions, readsDocument, onChange }: PaneSwitchProps): ReactNode {
  return (
    <div role="group" aria-label="Show" className="bg-well mt-2 flex shrink-0 rounded-lg p-0.5 lg:hidden print:hidden">
      <button type="button" aria-pressed={!readsDocument} onClick={() => onChange(false)} className={PANE}>
        Talk
      </button>
      <button type="button" aria-pressed={readsDocument} onClick={() => onChange(true)} className={PANE}>
        Document{versions && <span className="font-normal"> · {countOf(versions, "version")}</span>}
      </button>
    </div>
  );
}
