import { TRPCError } from "@trpc/server";
import { ZodError } from "zod";
import { isDiskFull, isUnavailable } from "./database/failures";
import type { Log } from "./log";
import { Refusal } from "./refusal";
import { invalidInput } from "./validation";

/** Turns any thrown value into a refusal that is safe to show. An unexpected cause is only logged. */
export function toRefusal(thrown: unknown, log: Pick<Log, "error">, requestId?: string): Refusal {
  const error = thrown instanceof TRPCError && thrown.cause ? thrown.cause : thrown;
  if (error instanceof Refusal) return error;
  if (error instanceof ZodError) return invalidInput(error);
  if (thrown instanceof TRPCError && thrown.code !== "INTERNAL_SERVER_ERROR") {
    return new Refusal(thrown.code === "NOT_FOUND" ? "route_not_found" : "invalid_request", thrown.message);
  }
  log.error({ err: error, requestId }, "A request failed");
  if (isDiskFull(error)) return storageFull();
  return isUnavailable(error)
    ? new Refusal("unavailable", "The database cannot take this request now.", { retryAfterSeconds: 2 })
    : new Refusal("internal_error", "The server failed to handle this request.");
}

export function storageFull(): Refusal {
  return new Refusal("storage_full", "The database's disk is full.", { retryAfterSeconds: 30 });
}
