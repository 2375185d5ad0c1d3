import { isTRPCClientError } from "@trpc/client";
import type { AppRouter } from "@/server/router";

export interface Failure {
  message: string;
  /** Unset when no answer came from Parlour itself, so that the call may or may not have taken effect. */
  reason?: string;
  hint?: string;
  field?: string;
}

/** Turns whatever a call threw into words for the reader. */
export function failureOf(error: unknown): Failure {
  if (isTRPCClientError<AppRouter>(error) && error.data) {
    const { reason, hint, field } = error.data;
    return { message: error.message, reason, hint, field };
  }
  return { message: "The server could not be reached.", hint: "Check your connection and try again." };
}
