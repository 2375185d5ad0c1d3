import type { ReactNode } from "react";
import { VisibleText } from "@/components/markdown/visible-text";
import type { Term, Value, Values } from "@/server/room/terms";

/** Every digit, and never an exponent. */
export function formatValue(value: Value, term?: Term): string {
  if (typeof value === "string") return value;
  const figure = value.toLocaleString("en", { maximumFractionDigits: 20 });
  return term && "unit" in term && term.unit ? `${figure} ${term.unit}` : figure;
}

export function ValuesList({ values, terms }: { values: Values; terms?: Term[] }): ReactNode {
  return (
    <dl className="bg-well/60 flex flex-wrap gap-x-8 gap-y-3 rounded-lg px-4 py-3 print:border">
      {Object.entries(values).map(([key, value]) => (
        <div key={key} className="min-w-0 overflow-clip wrap-anywhere">
          <dt dir="auto" className="text-muted text-xs">
            {key}
          </dt>
          <dd dir="auto" className="font-serif text-xl tabular-nums">
            <VisibleText
              text={formatValue(
                value,
                terms?.find((term) => term.key === key),
              )}
            />
          </dd>
        </div>
      ))}
    </dl>
  );
}
