import { TRPCClientError } from "@trpc/client";
import { EventSource as EventSourceWithHeaders } from "eventsource";
import { failureOf } from "@/components/api/failure";
import { createApi, headersFor } from "@/components/api/trpc";
import type { ScreenNews } from "@/server/screen/screen-news";
import type { FollowInput } from "@/server/screen/screen.inputs";

export type Connection = "connecting" | "live" | "polling" | "reconnecting" | "gone";

export interface Follower {
  seatKey: string | undefined;
  signal: AbortSignal;
  /** Whose view to ask for, and what the page holds of it by now. */
  input: () => FollowInput;
  onNews: (news: ScreenNews) => void;
  onConnection: (connection: Connection, error?: unknown) => void;
}

/** The server starts a stream at once, so after this much silence a proxy must be holding it back. */
const FIRST_EVENT_MS = 4_000;
const POLL_WAIT_SECONDS = 25;
/** A stream has a ping every 15 seconds and a poll ends by itself, so this much silence means a dead connection. */
const SILENCE_MS = 40_000;
const STREAM_RETRY_MS = 5 * 60_000;
const MAX_BACKOFF_MS = 5_000;
const HIDDEN_PAUSE_MS = 10_000;

const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** Whether the server has refused the page for good: its room is gone, or its link or role has ended. */
const isFinal = (error: unknown): boolean => [401, 403, 404, 410].includes(failureOf(error).status ?? 0);

/** Streams until the stream ends, and says how far it got. It throws the server's refusal. */
function stream({ seatKey, signal, input, onNews, onConnection }: Follower): Promise<"held" | "blocked" | "dropped"> {
  const url = `/api/trpc/screen.follow?input=${encodeURIComponent(JSON.stringify(input()))}`;
  // The browser's own EventSource cannot send a header, and a seat's key must stay out of URLs.
  const source: EventSource = seatKey
    ? new EventSourceWithHeaders(url, {
        fetch: (to, init) => fetch(to, { ...init, headers: { ...init.headers, ...headersFor(seatKey) } }),
      })
    : new EventSource(url);
  return new Promise((resolve, reject) => {
    let hasStarted = false;
    let silence = setTimeout(end, FIRST_EVENT_MS, "held");
    const stop = (): void => end(hasStarted ? "dropped" : "blocked");
    function end(how: "held" | "blocked" | "dropped"): void {
      clearTimeout(silence);
      source.close();
      signal.removeEventListener("abort", stop);
      resolve(how);
    }
    function hear(): void {
      if (!hasStarted) onConnection("live");
      hasStarted = true;
      clearTimeout(silence);
      silence = setTimeout(stop, SILENCE_MS);
    }
    source.addEventListener("ping", hear);
    source.addEventListener("message", ({ data }: MessageEvent<string>) => {
      hear();
      onNews(JSON.parse(data) as ScreenNews);
    });
    source.addEventListener("refused", ({ data }: MessageEvent<string>) => {
      reject(
        TRPCClientError.from({ error: { code: -32603, ...(JSON.parse(data) as { message: string; data: object }) } }),
      );
      stop();
    });
    // EventSource would reconnect with the cursors that it started with, so `followScreen` reconnects in its place.
    source.addEventListener("error", stop);
    signal.addEventListener("abort", stop);
  });
}

async function poll({ seatKey, signal, input, onNews }: Follower, wait: number): Promise<void> {
  const options = { signal: AbortSignal.any([signal, AbortSignal.timeout(SILENCE_MS)]) };
  onNews(await createApi(seatKey).screen.read.query({ ...input(), wait }, options));
}

/** Runs `attempt` again and again, until the follower stops or is refused for good. */
async function repeat({ signal, onConnection }: Follower, attempt: () => Promise<void>): Promise<void> {
  let failures = 0;
  while (!signal.aborted) {
    try {
      await attempt();
      failures = 0;
    } catch (error) {
      onConnection(isFinal(error) ? "gone" : "reconnecting", error);
      if (isFinal(error)) return;
    }
    await pause(Math.min(MAX_BACKOFF_MS, 500 * 2 ** failures++) * (0.5 + Math.random() / 2));
  }
}

/** Delivers a page's news by stream, or by long polls where no stream gets through. */
export function followScreen(follower: Follower): Promise<void> {
  let blockedStreams = 0;
  return repeat(follower, async () => {
    const end = await stream(follower);
    if (end !== "held") follower.onConnection("reconnecting");
    // This throws while the server is down, so only streams that fail while it is up are counted.
    await poll(follower, 0);
    blockedStreams = end === "blocked" ? blockedStreams + 1 : 0;
    if (end !== "held" && blockedStreams < 2) return;
    follower.onConnection("polling");
    for (const until = Date.now() + STREAM_RETRY_MS; Date.now() < until;) await poll(follower, POLL_WAIT_SECONDS);
  });
}

/** For a hidden tab, which holds no connection but still shows in its title that its person is needed. */
export function checkNowAndThen(follower: Follower): Promise<void> {
  return repeat(follower, () => pause(HIDDEN_PAUSE_MS).then(() => poll(follower, 0)));
}
