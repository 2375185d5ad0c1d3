import type { ReactNode } from "react";
import { relabelled } from "@/components/form/refusals";
import { Notice } from "@/components/ui/notice";
import { failureOf, type Failure } from "./failure";
import { wantsSignIn } from "./page-words";

export function FailureWords({ failure, className }: { failure: Failure; className?: string }): ReactNode {
  const { message, hint, reason } = failure;
  return (
    <Notice tone="danger" title={hint && message} className={className}>
      {hint ?? message}
      {wantsSignIn(reason) && (
        // Leaving this page would lose what was typed.
        <a href="/sign-in" target="_blank" className="mt-1 block w-fit font-semibold underline">
          Sign in, in a new tab
        </a>
      )}
    </Notice>
  );
}

/** Shows a failed call's message and hint, or nothing while `error` is null. */
export function FailureNotice({ error, className }: { error: unknown; className?: string }): ReactNode {
  if (!error) return null;
  const { message, hint, reason } = failureOf(error);
  const worded = (text: string): string => relabelled(text, new Map());
  const failure = { message: worded(message), hint: hint && worded(hint), reason };
  return <FailureWords failure={failure} className={className} />;
}
