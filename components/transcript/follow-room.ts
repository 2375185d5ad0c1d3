import type { TRPCClient } from "@trpc/client";
import { failureOf } from "@/components/api/failure";
import { meansGone } from "@/components/room/room-gone";
import type { RoomRef } from "@/server/room/access/access";
import type { MessageView } from "@/server/room/log/message.types";
import type { RoomView } from "@/server/room/room.types";
import type { AppRouter } from "@/server/router";

export type Connection = "connecting" | "live" | "polling" | "reconnecting";

export interface Follower {
  client: TRPCClient<AppRouter>;
  roomRef: RoomRef;
  signal: AbortSignal;
  /** The last sequence given to `onLines`. */
  cursor: () => number;
  onLines: (lines: MessageView[]) => void;
  onRoom: (room: RoomView) => void;
  onCoordination: (cursor: number) => void;
  onConnection: (connection: Connection) => void;
  onGone: (reason: string) => void;
}

// The server sends `room` at once and `ping` every 15 s.
const FIRST_EVENT_MS = 4_000;
const SILENCE_MS = 40_000;
const POLL_WAIT_SECONDS = 15;
const STREAM_RETRY_MS = 5 * 60_000;
const MAX_BACKOFF_MS = 5_000;
const CLOSED_POLL_MS = 3_000;

interface StreamEvents {
  ping: unknown;
  room: RoomView;
  message: MessageView;
  coordination: { cursor: number };
  closed: RoomView;
  gone: { error: { code: string } };
}

/** `refused` and `held` mean that no event came at all: by an error, or by a proxy that sits on the bytes. */
type StreamEnd = "closed" | "finished" | "dropped" | "refused" | "held";

function stream(follower: Follower): Promise<StreamEnd> {
  return new Promise((resolve) => {
    const source = new EventSource(`/api/v1/rooms/${follower.roomRef.roomId}/stream?since=${follower.cursor()}`);
    let heard = false;
    let watchdog = setTimeout(() => end("held"), FIRST_EVENT_MS);
    const finish = (): void => end("finished");

    function end(how: StreamEnd): void {
      clearTimeout(watchdog);
      source.close();
      follower.signal.removeEventListener("abort", finish);
      resolve(how);
    }

    function on<Name extends keyof StreamEvents>(name: Name, handle?: (data: StreamEvents[Name]) => void): void {
      source.addEventListener(name, (event: MessageEvent<string>) => {
        if (!heard) follower.onConnection("live");
        heard = true;
        clearTimeout(watchdog);
        watchdog = setTimeout(() => end("dropped"), SILENCE_MS);
        handle?.(JSON.parse(event.data) as StreamEvents[Name]);
      });
    }

    on("ping");
    on("room", follower.onRoom);
    on("message", (line) => follower.onLines([line]));
    on("coordination", ({ cursor }) => follower.onCoordination(cursor));
    on("closed", (room) => {
      follower.onRoom(room);
      end("closed");
    });
    on("gone", ({ error }) => {
      follower.onGone(error.code);
      finish();
    });
    // EventSource would retry some failures and give up on others, such as a proxy's 502. One loop handles them all.
    source.addEventListener("error", () => end(heard ? "dropped" : "refused"));
    follower.signal.addEventListener("abort", finish);
  });
}

/** Reads once, and tells whether the room has closed with nothing left to read. */
async function poll(follower: Follower, wait: number): Promise<boolean> {
  const { client, roomRef } = follower;
  const signal = AbortSignal.any([follower.signal, AbortSignal.timeout(SILENCE_MS)]);
  const page = await client.messages.read.query({ ...roomRef, since: follower.cursor(), limit: 500, wait }, { signal });
  follower.onLines(page.messages);
  follower.onRoom(await client.rooms.get.query(roomRef, { signal }));
  return page.roomStatus === "closed" && !page.hasMore;
}

async function pollForAWhile(follower: Follower): Promise<boolean> {
  follower.onConnection("polling");
  const until = Date.now() + STREAM_RETRY_MS;
  while (Date.now() < until) {
    if (await poll(follower, POLL_WAIT_SECONDS)) return true;
  }
  return false;
}

const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** Tells the follower if the error means that the room is gone. */
function reportIfGone(follower: Follower, error: unknown): boolean {
  const { reason } = failureOf(error);
  if (meansGone(reason)) follower.onGone(reason);
  return meansGone(reason);
}

/** Delivers every line after the cursor, by stream or else by long-polling. Gives true once the room has closed. */
async function followLines(follower: Follower): Promise<boolean> {
  let failures = 0;
  let refusedWhileUp = 0;
  const isStopped = (): boolean => follower.signal.aborted;
  while (!isStopped()) {
    const end = await stream(follower);
    if (end === "closed" || end === "finished") return end === "closed";
    if (end === "dropped") failures = refusedWhileUp = 0;
    try {
      if (end !== "held") follower.onConnection("reconnecting");
      // EventSource hides why it failed. A plain read tells a room that is gone from a server that is down.
      if (await poll(follower, 0)) return true;
      if (end === "held" || (end === "refused" && ++refusedWhileUp > 1)) {
        if (await pollForAWhile(follower)) return true;
        continue;
      }
    } catch (error) {
      if (isStopped() || reportIfGone(follower, error)) return false;
      follower.onConnection("reconnecting");
    }
    const backoff = Math.min(MAX_BACKOFF_MS, 500 * 2 ** failures++);
    await pause(backoff * (0.5 + Math.random() / 2));
  }
  return false;
}

/** A closed room has no stream, but its expiry, its access and its coordination still change, and it can be erased. */
async function followClosedRoom(follower: Follower): Promise<void> {
  for (;;) {
    await pause(CLOSED_POLL_MS);
    if (follower.signal.aborted) return;
    const signal = AbortSignal.any([follower.signal, AbortSignal.timeout(SILENCE_MS)]);
    try {
      follower.onRoom(await follower.client.rooms.get.query(follower.roomRef, { signal }));
    } catch (error) {
      if (reportIfGone(follower, error)) return;
    }
  }
}

/** Follows a room until it is gone, or the follower's signal stops it. */
export async function followRoom(follower: Follower): Promise<void> {
  if (await followLines(follower)) await followClosedRoom(follower);
}
