import type { ReactNode } from "react";
import { directionOf } from "@/server/platform/markdown/direction";
import { VisibleText } from "@/components/markdown/visible-text";
import type { Values } from "@/server/room/terms/terms";
import { formatValue, type TermView } from "./offers";

export function ValuesList({ values, terms }: { values: Values; terms?: TermView[] }): ReactNode {
  const termOf = (key: string): TermView | undefined => terms?.find((term) => term.key === key);
  return (
    <dl className="bg-well/60 flex flex-wrap gap-x-8 gap-y-3 rounded-lg px-4 py-3 print:border">
      {Object.entries(values).map(([key, value]) => (
        <div key={key} className="min-w-0 overflow-clip wrap-anywhere">
          <dt dir="auto" className="text-muted text-xs">
            {key}
          </dt>
          <dd dir={directionOf(String(value))} translate="no" className="font-serif text-xl tabular-nums">
            <VisibleText text={formatValue(value, termOf(key))} />
          </dd>
        </div>
      ))}
    </dl>
  );
}
