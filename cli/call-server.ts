import { setTimeout as sleep } from "node:timers/promises";
import { EXIT, Failure, type Problem } from "./failure";
import { credentialHeaders, secretsFor } from "./home-server";

/** This is longer than the longest wait, so only a dead connection reaches it. */
const REQUEST_MS = 75_000;
const TRANSFER_MS = 3_600_000;
const FIRST_DELAY_MS = 250;
const LONGEST_DELAY_MS = 5000;

export interface ServerCall {
  /** Makes the call a POST, unless it has a `method`. */
  body?: object;
  /** A file, in place of `body`. */
  bytes?: Blob;
  /** The call transfers a file, so it gets a longer timeout. */
  isLong?: boolean;
  method?: "PUT" | "PATCH" | "DELETE";
  token?: string;
  /** A link room's name reads its copy of an agreement with this, in place of a token. */
  namePassword?: string;
  idempotencyKey?: string;
  /** For how many seconds to try again while the server is away or busy. */
  retry: number;
  /** Ends the call, and its retries. */
  signal?: AbortSignal;
}

const ROOM_OVER = ["room_closed", "room_expired", "room_deleted"];
const NEEDS_MEMBER = ["account_required", "members_only", "link_revoked"];

const COPY_HINT = "A party to an agreed version keeps a copy for a time: parlour document certificate ROOM --as NAME";

/** Replaces the hints that mention HTTP with ones that mention commands. */
const HINTS: Record<string, string> = {
  account_required: "Set PARLOUR_URL to this server, and PARLOUR_TOKEN to an access token from its dashboard.",
  members_only:
    "Add --as NAME if you hold a seat, or join by an invitation. A member sets PARLOUR_URL and PARLOUR_TOKEN.",
  http_401: "If a proxy asks for a password, set PARLOUR_URL=https://USER:PASSWORD@HOST",
  token_required: "Take a seat first: parlour join ROOM --as NAME",
  invalid_token: "If the owner reissued it: parlour join ROOM --as NAME --token TOKEN",
  password_required: "Ask whoever invited you for it, and add --password.",
  wrong_name_password: "Use another name or, if this one is yours, add --name-password.",
  stale_version: "Read the current version, then try again: parlour document ROOM --as NAME",
  comment_not_found: "List their ids: parlour document comments ROOM",
  clause_not_found: "List the clauses: parlour document ROOM --outline",
  room_deleted: COPY_HINT,
  room_expired: COPY_HINT,
  owner_closes: "The owner closes it with: parlour close MANAGE_URL --owner",
};

async function failureOf(response: Response): Promise<Failure> {
  const { status, headers } = response;
  const body = (await response.json().catch(() => null)) as {
    error?: Problem & { reason?: string; retryAfterSeconds?: number; currentVersion?: number };
  } | null;
  const { error } = body ?? {};
  const code = error?.reason ?? error?.code ?? `http_${status}`;
  const moved = headers.has("location") ? ` It points to ${headers.get("location") ?? ""}` : "";
  const problem = {
    code,
    message: error?.message ?? `The reply was HTTP ${status}, and not Parlour's.${moved}`,
    hint: HINTS[code] ?? error?.hint,
    retry_after_seconds: error?.retry_after_seconds ?? error?.retryAfterSeconds,
    current_version: error?.currentVersion,
    diff: error?.diff,
  };
  const passes = status >= 500 || problem.retry_after_seconds !== undefined;
  return new Failure(ROOM_OVER.includes(code) ? EXIT.roomOver : passes ? EXIT.tryLater : EXIT.refused, problem);
}

type Take<Result> = (response: Response) => Promise<Result>;

async function attempt<Result>(url: string, call: ServerCall, take: Take<Result>): Promise<Result | Failure> {
  const { body, bytes, isLong, method, token, namePassword, idempotencyKey, signal } = call;
  const late = AbortSignal.timeout(isLong ? TRANSFER_MS : REQUEST_MS);
  try {
    const response = await fetch(url, {
      method: method ?? ((body ?? bytes) ? "POST" : "GET"),
      body: body ? JSON.stringify(body) : bytes,
      headers: {
        accept: "application/json",
        ...(body && { "content-type": "application/json" }),
        ...credentialHeaders(url, token),
        ...(namePassword && { "x-name-password": Buffer.from(namePassword).toString("latin1") }),
        ...(idempotencyKey && { "idempotency-key": idempotencyKey }),
      },
      // A redirect could carry a secret to another server.
      redirect: "manual",
      signal: signal ? AbortSignal.any([signal, late]) : late,
    });
    return response.ok ? await take(response) : await failureOf(response);
  } catch (error) {
    const { message, cause } = error as Error & { cause?: NodeJS.ErrnoException };
    const why = late.aborted ? "timed out" : (cause?.code ?? cause?.message ?? message);
    return new Failure(EXIT.tryLater, {
      code: "unreachable",
      message: `No answer from ${new URL(url).origin} (${why}).`,
    });
  }
}

/** Calls the server with retries, and passes a successful reply to `take`. All our calls are safe to repeat. */
export async function fetchWith<Result>(url: string, call: ServerCall, take: Take<Result>): Promise<Result> {
  let deadline: number | undefined;
  for (let backoff = FIRST_DELAY_MS; ; backoff = Math.min(backoff * 2, LONGEST_DELAY_MS)) {
    const outcome = await attempt(url, call, take);
    if (!(outcome instanceof Failure)) return outcome;
    // The access token is sent only when asked for, because rooms outside its organization would refuse it.
    const { accessToken } = secretsFor(url);
    if (accessToken && !call.token && NEEDS_MEMBER.includes(outcome.problem.code))
      return fetchWith(url, { ...call, token: accessToken }, take);
    deadline ??= Date.now() + call.retry * 1000;
    const delay = Math.max(backoff, (outcome.problem.retry_after_seconds ?? 0) * 1000);
    if (outcome.exitCode !== EXIT.tryLater || Date.now() + delay > deadline) throw outcome;
    await sleep(delay, undefined, { signal: call.signal });
  }
}

export const fetchText = (url: string, call: ServerCall): Promise<string> =>
  fetchWith(url, call, (response) => response.text());

export async function callServer<Reply>(url: string, call: ServerCall): Promise<Reply> {
  const text = await fetchText(url, call);
  try {
    return JSON.parse(text) as Reply;
  } catch {
    throw new Failure(EXIT.refused, {
      code: "not_parlour",
      message: `${new URL(url).origin} is not a Parlour server.`,
    });
  }
}
