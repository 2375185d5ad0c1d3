import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { failureOf } from "./failure";

/** Shows a failed call's message and hint, or nothing while `error` is null. */
export function FailureNotice({ error, className }: { error: unknown; className?: string }): ReactNode {
  if (!error) return null;
  const { message, hint } = failureOf(error);
  return (
    <Notice tone="danger" title={message} className={className}>
      {hint}
    </Notice>
  );
}
