import { ChevronDown } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { sharedDirectionOf, type Direction } from "@/server/platform/markdown/direction";
import { cn } from "./cn";

// Phones zoom in on a control whose text is under 16px.
const CONTROL =
  "w-full min-w-0 rounded-md border border-edge/70 bg-sheet px-3 text-base text-ink placeholder:text-muted/80 focus-visible:-outline-offset-1 disabled:opacity-60 aria-invalid:border-danger sm:text-sm";

const directionIn = (value: unknown): Direction => (typeof value === "string" ? sharedDirectionOf(value) : "auto");

export function Input({ className, ...props }: ComponentProps<"input">): ReactNode {
  return <input dir={directionIn(props.value)} className={cn(CONTROL, "h-10", className)} {...props} />;
}

export function Textarea({ className, ...props }: ComponentProps<"textarea">): ReactNode {
  return (
    <textarea
      dir={directionIn(props.value)}
      translate={props.value ? "no" : undefined}
      className={cn(CONTROL, "block field-sizing-content min-h-20 py-2", className)}
      {...props}
    />
  );
}

export type Option<Value> = [value: Value, name: string];

export function optionsOf<Value extends string>(names: Record<Value, string>): Option<Value>[] {
  return Object.entries(names) as Option<Value>[];
}

interface SelectProps<Value> extends Omit<ComponentProps<"select">, "value" | "onChange"> {
  options: Option<Value>[];
  /** Anything that JSON can hold. */
  value: Value;
  onChange: (value: Value) => void;
}

const keyOf = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value));

/** `className` sizes the box around the control. */
export function Select<Value>({ options, value, onChange, className, ...props }: SelectProps<Value>): ReactNode {
  const optionAt = (key: string): Option<Value> | undefined => options.find(([option]) => keyOf(option) === key);
  const isChosen = optionAt(keyOf(value)) !== undefined;
  return (
    <span className={cn("relative block h-10", className)}>
      <select
        className={cn(CONTROL, "h-full appearance-none pe-8")}
        {...props}
        value={isChosen ? keyOf(value) : ""}
        onChange={({ target }) => onChange(optionAt(target.value)?.[0] as Value)}
      >
        {!isChosen && <option value="">Choose…</option>}
        {options.map(([option, name]) => (
          <option key={keyOf(option)} value={keyOf(option)}>
            {name.length > 90 ? `${Array.from(name).slice(0, 90).join("")}…` : name}
          </option>
        ))}
      </select>
      <ChevronDown aria-hidden className="text-muted pointer-events-none absolute inset-y-0 end-2.5 my-auto size-4" />
    </span>
  );
}
