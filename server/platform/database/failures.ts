// Errors are told apart by shape, because `instanceof` fails across Next's copy of a module and the server's.

/** SQLSTATEs: connection faults, exhausted resources (a full disk too), shutdown, I/O errors, a read-only standby and time-outs. */
const UNAVAILABLE_STATE = /^(08(?!P01)...|53...|57P0.|58030|25006|57014|25P03)$/;

const UNAVAILABLE_CODES = new Set([
  ...["ECONNREFUSED", "ECONNRESET", "EPIPE", "ETIMEDOUT", "ENOTFOUND", "EAI_AGAIN", "EHOSTUNREACH", "ENETUNREACH"],
  // Prisma's codes for: unreachable, two kinds of timeout, closed, no free connection, too many connections.
  ...["P1001", "P1002", "P1008", "P1017", "P2024", "P2037"],
]);

/** Errors that have no code, and are known by their message. They come from the driver and from Prisma's queue. */
const UNAVAILABLE_MESSAGE =
  /^(Connection terminated|timeout exceeded when trying to connect|timeout expired|Query read timeout|Client (has encountered a connection error|was closed)|Cannot use a pool after|Transaction API error: Unable to start a transaction|database ".*" is not currently accepting connections)/;

function field(value: unknown, name: string): unknown {
  return typeof value === "object" && value !== null ? Reflect.get(value, name) : undefined;
}

/** An error and all that it wraps. */
function causesOf(error: unknown): object[] {
  if (typeof error !== "object" || error === null) return [];
  return [error, ...causesOf(field(error, "cause")), ...causesOf(field(field(error, "meta"), "driverAdapterError"))];
}

const codeOf = (error: object): string => String(field(error, "originalCode") ?? field(error, "code"));

/** PostgreSQL has no code for a file that has reached its size limit, and reports an internal error. */
const isFileFull = (error: object): boolean =>
  codeOf(error) === "XX000" &&
  String(field(error, "originalMessage") ?? field(error, "message")).endsWith("File too large");

export function isDiskFull(error: unknown): boolean {
  return causesOf(error).some((cause) => codeOf(cause) === "53100" || isFileFull(cause));
}

/** Whether the database could not be reached or cannot work just now, so that trying later may succeed. */
export function isUnavailable(error: unknown): boolean {
  return causesOf(error).some(
    (cause) =>
      UNAVAILABLE_STATE.test(codeOf(cause)) ||
      UNAVAILABLE_CODES.has(codeOf(cause)) ||
      UNAVAILABLE_MESSAGE.test(String(field(cause, "message"))) ||
      ["DatabaseNotReachable", "ConnectionClosed", "SocketTimeout"].includes(String(field(cause, "kind"))),
  );
}

/** Whether the database refused a statement given to `run`, so that nothing of it was committed. */
export function wasRejected(error: unknown): boolean {
  const severity = field(error, "severity");
  if (typeof severity !== "string" || severity === "FATAL" || severity === "PANIC") return false;
  // Severities may be translated, so the codes of a session that ends, perhaps after its commit, are checked too.
  return !/^(08(?!P01)|57P)/.test(String(field(error, "code")));
}
