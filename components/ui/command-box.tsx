import type { ReactNode } from "react";
import { CopyButton } from "./copy-button";

interface CommandBoxProps {
  /** What the command does. */
  label: string;
  command: string;
}

export function CommandBox({ label, command }: CommandBoxProps): ReactNode {
  return (
    <div
      role="group"
      aria-label={label}
      className="bg-well flex items-start gap-2 rounded-lg border py-2.5 ps-3.5 pe-2"
    >
      <div className="min-w-0 grow">
        <p className="text-muted text-xs font-medium">{label}</p>
        <pre
          translate="no"
          className="mt-1 font-mono text-xs/5 wrap-anywhere whitespace-pre-wrap [font-variant-ligatures:none]"
        >
          {command}
        </pre>
      </div>
      <CopyButton text={command} label={`Copy the command: ${label}`} variant="ghost" size="icon" />
    </div>
  );
}
