import { randomBytes } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import type { Metrics } from "../platform/metrics";
import { REQUEST_ID_HEADER } from "../platform/peer";
import type { Services } from "../room/services";
import { pathOf } from "./door-for";

const PROXYS_ID = /^[\w-]{8,64}$/;
/** Every id and token has a digit, an underscore or more length than this. */
const PLAIN_WORD = /^(?:[a-zA-Z.-]{0,32}|v1)$/;
const LOGGED_SEGMENTS = 10;

const instanceId = randomBytes(6).toString("hex");
let requestCount = 0;

/** A path that says which route was called, and opens nothing. */
function maskedPath(url: string): string {
  return pathOf(url)
    .split("/", LOGGED_SEGMENTS)
    .map((segment) => (PLAIN_WORD.test(segment) ? segment : "*"))
    .join("/");
}

/** Gives a request its id, and logs and counts it when it ends. Only refusals and failures are logged by default. */
export function observeRequest(
  { config, log }: Pick<Services, "config" | "log">,
  metrics: Metrics | undefined,
  door: string,
  [request, response]: [IncomingMessage, ServerResponse],
): void {
  const { headers, method = "", url = "" } = request;
  const given = config.trustProxy ? headers[REQUEST_ID_HEADER]?.toString() : undefined;
  const requestId = given && PROXYS_ID.test(given) ? given : `${instanceId}-${++requestCount}`;
  headers[REQUEST_ID_HEADER] = requestId;

  const began = performance.now();
  const counted = metrics?.countRequest(door, method);
  response.on("close", () => {
    // nginx's number for a caller who left before the answer.
    const status = response.headersSent ? response.statusCode : 499;
    counted?.(status);
    const level = status >= 400 && status !== 499 ? "info" : "debug";
    if (!log.isLevelEnabled(level)) return;
    log[level](
      { requestId, method, path: maskedPath(url), status, ms: Math.round(performance.now() - began) },
      "Request",
    );
  });
}
