import { pino, stdTimeFunctions, type Logger } from "pino";

export type Log = Logger;

const UUID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/gi;

/** Logs only the stack, with ids masked: a database error may quote its row, and a room's id gives access to it. */
function describeError(error: unknown): { stack: string } {
  const stack = error instanceof Error ? (error.stack ?? error.message) : String(error);
  return { stack: stack.replace(UUID, "[id]") };
}

export function createLog(level: string): Log {
  return pino({
    level,
    base: undefined,
    timestamp: stdTimeFunctions.isoTime,
    formatters: { level: (label) => ({ level: label }) },
    serializers: { err: describeError },
  });
}
