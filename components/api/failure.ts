import { isTRPCClientError } from "@trpc/client";
import { formatTime } from "@/components/ui/time-format";
import type { AppRouter } from "@/server/router";
import { PAGE_WORDS } from "./page-words";

export interface Failure {
  message: string;
  /** Unset when no answer came from Parlour itself, so that the call may or may not have taken effect. */
  reason?: string;
  status?: number;
  hint?: string;
  field?: string;
  /** When an agent's link to a seat was swapped. */
  takenAt?: string;
}

/** A failure that the page itself has put into words. */
export class PageFailure extends Error {
  constructor(
    message: string,
    readonly hint: string,
  ) {
    super(message);
  }
}

/** tRPC drops the reason of an abort. Whoever aborts a call for any other reason does not show its failure. */
export function hasTimedOut(error: unknown): boolean {
  return error instanceof Error && error.cause instanceof Error && error.cause.name === "AbortError";
}

const inReadersZone = (text: string): string =>
  text.replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, (time) => (Date.parse(time) ? formatTime(time, "full") : time));

/** Turns whatever a call threw into words for the reader. */
export function failureOf(error: unknown): Failure {
  if (isTRPCClientError<AppRouter>(error) && error.data) {
    const { reason, httpStatus: status, hint, field, takenAt } = error.data;
    return { message: inReadersZone(error.message), reason, status, hint, field, takenAt, ...PAGE_WORDS[reason] };
  }
  if (error instanceof PageFailure) return { message: error.message, hint: error.hint };
  if (hasTimedOut(error)) {
    return { message: "The server did not answer in time.", hint: "Check your connection and try again." };
  }
  const isOffline = typeof window !== "undefined" && !navigator.onLine;
  const hint = isOffline
    ? "You are offline. Try again once you are connected."
    : "Check your connection and try again.";
  return { message: "The server could not be reached.", hint };
}
