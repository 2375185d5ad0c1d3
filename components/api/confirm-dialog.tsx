"use client";

import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { Button, type ButtonLook } from "@/components/ui/button";
import { Dialog, DialogActions } from "@/components/ui/dialog";
import { FailureNotice } from "./failure-notice";

export interface Confirmation {
  title: string;
  /** What will follow, and whether it can be undone. */
  consequence: ReactNode;
  /** The confirming button's words. */
  verb: string;
  act: () => Promise<unknown>;
}

type ConfirmActionsProps = Pick<Confirmation, "verb" | "act"> & { onClose: () => void; disabled?: boolean };

/** The foot of a dialog that asks before an action. If the action fails, the dialog stays open and shows why. */
export function ConfirmActions({ verb, act, onClose, disabled }: ConfirmActionsProps): ReactNode {
  const action = useMutation({ mutationFn: () => act(), onSuccess: onClose });
  return (
    <>
      <FailureNotice error={action.error} className="mt-4" />
      <DialogActions>
        <Button variant="secondary" onClick={onClose}>
          Cancel
        </Button>
        <Button variant="danger" disabled={disabled} busy={action.isPending} onClick={() => action.mutate()}>
          {verb}
        </Button>
      </DialogActions>
    </>
  );
}

/** Asks before an action. It is closed while `asking` is null. */
export function ConfirmDialog({ asking, onClose }: { asking: Confirmation | null; onClose: () => void }): ReactNode {
  return (
    <Dialog open={asking !== null} onClose={onClose} title={asking?.title ?? ""}>
      <p className="text-sm/6 wrap-anywhere">{asking?.consequence}</p>
      {asking && <ConfirmActions verb={asking.verb} act={asking.act} onClose={onClose} />}
    </Dialog>
  );
}

/** A button that asks before it acts. The open question keeps its words, even if the props change meanwhile. */
export function ConfirmButton(props: Confirmation & ButtonLook & { children: ReactNode }): ReactNode {
  const { title, consequence, verb, act, ...button } = props;
  const [asking, ask] = useState<Confirmation | null>(null);
  return (
    <>
      <Button variant="secondary" size="sm" {...button} onClick={() => ask({ title, consequence, verb, act })} />
      <ConfirmDialog asking={asking} onClose={() => ask(null)} />
    </>
  );
}
