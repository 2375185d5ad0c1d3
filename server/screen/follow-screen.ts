import { createHash } from "node:crypto";
import { linesAsShown } from "../news/gather-news";
import { sharedViewOf, type SharedView } from "../news/watch-room";
import { PAGE_BYTES } from "../platform/page-budget";
import { Refusal } from "../platform/refusal";
import type { Access } from "../room/access/access";
import { openRoom } from "../room/access/open-room";
import { LIMITS } from "../room/limits";
import { followRoom } from "../room/live/follow-room";
import { messageViewOf } from "../room/log/line";
import type { MessageView } from "../room/log/message.types";
import { readLines, refuseIfAhead } from "../room/log/read-lines";
import type { Context } from "../room/trpc";
import { positionAfter, type Panels, type ScreenNews } from "./screen-news";
import type { FollowInput, Position, ReadInput } from "./screen.inputs";
import { sourceFor } from "./sources";

/** A seat also shows things that change without waking the room, such as its app's model and budget. */
const RECHECK_MS = { usually: 25_000, outOfBudget: 3_000 };

const hash = (text: string): string => createHash("sha256").update(text).digest("base64url");
const roomHashes = new WeakMap<SharedView, { summary: string; reads: string }>();
const UNSTAMPED = new Set(["corner", "lastSeenAt"]);

/**
 * `summary` leaves out how far each participant has read, and `stamp` includes it. Both cover only what this page may see,
 * because the room's own version number would reveal activity in other seats' corners.
 */
function hashesOf(shared: SharedView, panels: Panels): { summary: string; stamp: string } {
  const room = roomHashes.get(shared) ?? {
    summary: hash(`${shared.facts.eventCursor} ${shared.summary}`),
    reads: hash(shared.reads),
  };
  roomHashes.set(shared, room);
  const json = JSON.stringify(panels, (key, value: unknown) => (UNSTAMPED.has(key) ? undefined : value));
  const summary = hash(room.summary + json);
  return { summary, stamp: summary + room.reads };
}

async function linesAfter(context: Context, access: Access, after: number): Promise<MessageView[]> {
  const range = { after, limit: LIMITS.pageLines, maxBytes: PAGE_BYTES };
  const stored = await readLines(context.services.db, access.room, range);
  return (await linesAsShown(context, access, stored)).map(messageViewOf);
}

function commentCountsOf({ room: { commentLines, openComments } }: Access): Panels["commentCounts"] {
  return commentLines > 0 ? { lines: commentLines, open: openComments } : undefined;
}

type Look = Required<ScreenNews> & { stateChanged: boolean };

/** Reads what a page shows, at once and again whenever the room may have changed. */
async function* looksAt(context: Context, input: FollowInput, ms: number, signal?: AbortSignal): AsyncGenerator<Look> {
  const { services } = context;
  const { visitor, read, explain } = await sourceFor(context, input);
  let position: Position = input;
  let lastSummary = "";
  let recheck: NodeJS.Timeout | undefined;

  // Only a page that is in view waits for news, so its person has been shown the lines that it holds.
  function markRead({ participant, isPerson }: Access): void {
    if (ms > 0 && isPerson && participant?.voice === "person") services.presence.shown(participant, position.since);
  }

  try {
    const opened = await openRoom(services, visitor, "read");
    const roomId = opened.room.id;
    refuseIfAhead(opened.room, input.since);
    markRead(opened);
    const changes = followRoom(services, { visitor, roomId, after: Infinity, until: Date.now() + ms, signal });
    for await (const change of changes) {
      for (let hasMore = true; hasMore && !signal?.aborted;) {
        const { access, ...ownPanels } = await read(change.access, position.cornerSince);
        const panels = { ...ownPanels, commentCounts: commentCountsOf(access) };
        const lines = await linesAfter(context, access, position.since);
        const shared = sharedViewOf(services.presence, access);
        const { summary, stamp } = hashesOf(shared, panels);
        const hasCornerLines = panels.seats?.some(({ corner }) => corner.length > 0) ?? false;
        // Nearly every post moves someone's read mark. That alone is sent when presence is saved, within a second.
        const stateChanged = hasCornerLines || (lines.length > 0 ? summary !== lastSummary : stamp !== position.stamp);
        const state = { ...panels, room: shared.view, stamp };
        yield { lines, state, stateChanged };

        position = positionAfter(position, stateChanged ? { lines, state } : { lines });
        lastSummary = summary;
        markRead(access);
        hasMore = hasCornerLines || position.since < access.room.latestSeq;
        if (!panels.seats) continue;
        const isOutOfBudget = panels.seats.some(({ hosted }) => hosted?.stuck?.canResume === false);
        clearTimeout(recheck);
        recheck = setTimeout(() => services.hub.ring(roomId), RECHECK_MS[isOutOfBudget ? "outOfBudget" : "usually"]);
      }
    }
  } catch (error) {
    await explain?.(error);
    throw error;
  } finally {
    clearTimeout(recheck);
  }
}

/** Sends a page its news for as long as it stays connected, also after the room has closed. */
export async function* followScreen(
  context: Context,
  input: FollowInput,
  signal?: AbortSignal,
): AsyncGenerator<ScreenNews> {
  const release = context.services.limits.holdRequest(context.client);
  try {
    for await (const { lines, state, stateChanged } of looksAt(context, input, Infinity, signal)) {
      if (stateChanged) yield { lines, state };
      else if (lines.length > 0) yield { lines };
    }
  } finally {
    release();
  }
}

/** The same news in one reply, which always has the state. With `wait`, it waits that long for something new. */
export async function readScreen(
  context: Context,
  input: ReadInput,
  signal?: AbortSignal,
): Promise<Required<ScreenNews>> {
  let news: Required<ScreenNews> | undefined;
  for await (const { lines, state, stateChanged } of looksAt(context, input, input.wait * 1000, signal)) {
    news = { lines, state };
    if (stateChanged || lines.length > 0) break;
  }
  if (!news) throw new Refusal("unavailable", "The server is shutting down.");
  return news;
}
