import type { UseMutationResult } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { ConfirmDialog, type Confirmation } from "@/components/api/confirm-dialog";
import { FailureNotice } from "@/components/api/failure-notice";
import { Switch } from "@/components/ui/switch";

interface ActionSwitchProps {
  label: string;
  hint: string;
  checked: boolean;
  action: UseMutationResult<unknown, Error, boolean>;
  /** What to ask before it is turned on, or off. */
  asksBefore?: Partial<Record<"on" | "off", Omit<Confirmation, "act">>>;
}

/** Moves at once, and moves back if the server refuses. Where it asks first, the dialog shows the wait and any failure. */
export function ActionSwitch({ checked, action, asksBefore, ...wording }: ActionSwitchProps): ReactNode {
  const [asking, ask] = useState<Confirmation | null>(null);
  const wasAsked = asksBefore?.[action.variables ? "on" : "off"] !== undefined;

  function turn(on: boolean): void {
    const question = asksBefore?.[on ? "on" : "off"];
    if (question) ask({ ...question, act: () => action.mutateAsync(on) });
    else action.mutate(on);
  }

  return (
    <>
      <Switch
        {...wording}
        checked={action.isPending && !wasAsked ? action.variables : checked}
        onChange={(event) => turn(event.target.checked)}
      />
      {!wasAsked && <FailureNotice error={action.error} />}
      <ConfirmDialog asking={asking} onClose={() => ask(null)} />
    </>
  );
}
