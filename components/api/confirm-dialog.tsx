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

interface ConfirmDialogProps {
  /** Null while nothing is being asked. */
  asking: Confirmation | null;
  onClose: () => void;
}

/** Asks before an action, and stays open with the reason if the action fails. */
export function ConfirmDialog({ asking, onClose }: ConfirmDialogProps): ReactNode {
  const action = useMutation({ mutationFn: ({ act }: Confirmation) => act(), onSuccess: onClose });

  function dismiss(): void {
    action.reset();
    onClose();
  }

  return (
    <Dialog open={asking !== null} onClose={dismiss} title={asking?.title ?? ""}>
      <p className="text-sm/6 wrap-anywhere">{asking?.consequence}</p>
      <FailureNotice error={action.error} className="mt-4" />
      <DialogActions>
        <Button variant="secondary" onClick={dismiss}>
          Cancel
        </Button>
        <Button variant="danger" busy={action.isPending} onClick={() => asking && action.mutate(asking)}>
          {asking?.verb}
        </Button>
      </DialogActions>
    </Dialog>
  );
}

/** A button that asks first. The question stays as it was asked, whatever changes behind it. */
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
