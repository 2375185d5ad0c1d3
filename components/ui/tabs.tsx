"use client";

import { useId, type KeyboardEvent, type ReactNode } from "react";
import { cn } from "./cn";
import { TAB, TabStrip } from "./tab-strip";
import { mayDiscard } from "./typed-text";

interface TabsProps<Value extends string> {
  label: string;
  tabs: readonly { value: Value; label: ReactNode }[];
  value: Value;
  onChange: (value: Value) => void;
  className?: string;
  panelClassName?: string;
  /** The chosen tab's content. */
  children: ReactNode;
}

export function Tabs<Value extends string>(props: TabsProps<Value>): ReactNode {
  const { label, tabs, value, onChange, className, panelClassName, children } = props;
  const id = useId();

  function choose(chosen: Value): void {
    if (chosen !== value && !mayDiscard(document.getElementById(id))) return;
    onChange(chosen);
    document.getElementById(`${id}-${chosen}`)?.focus();
  }

  function moveWithKeys(event: KeyboardEvent): void {
    const current = tabs.findIndex((tab) => tab.value === value);
    const target = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: -1 }[event.key];
    const next = target === undefined ? undefined : tabs.at(target % tabs.length);
    if (!next) return;
    event.preventDefault();
    choose(next.value);
  }

  return (
    <div className={className}>
      <TabStrip role="tablist" aria-label={label} chosen={value} onKeyDown={moveWithKeys}>
        {tabs.map((tab) => (
          <button
            key={tab.value}
            id={`${id}-${tab.value}`}
            type="button"
            role="tab"
            aria-selected={tab.value === value}
            aria-controls={id}
            tabIndex={tab.value === value ? 0 : -1}
            onClick={() => choose(tab.value)}
            className={TAB}
          >
            {tab.label}
          </button>
        ))}
      </TabStrip>
      <div id={id} role="tabpanel" aria-labelledby={`${id}-${value}`} className={cn("pt-6", panelClassName)}>
        {children}
      </div>
    </div>
  );
}
