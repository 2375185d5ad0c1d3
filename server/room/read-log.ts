import { setImmediate } from "node:timers/promises";
import type { Database } from "../platform/database/database";
import { Refusal } from "../platform/refusal";
import { visitorOf } from "./access";
import { cornerStartOf, takeCornerNews } from "./corner-news";
import { LIMITS } from "./limits";
import type { Line } from "./line";
import type { ReadLogInput } from "./message.inputs";
import type { CornerLineView } from "./message.types";
import { openRoom } from "./open-room";
import { readLines, refuseIfAhead } from "./read-lines";
import type { RoomState } from "./room-state";
import { factsOf } from "./room-view";
import type { RoomFacts } from "./room.types";
import type { Context } from "./trpc";
import { waitForLines } from "./wait-for-lines";
import { listenerOf, wakes } from "./wake";
import { linesShownTo } from "./watch-mask";

export interface LogPage {
  room: RoomFacts;
  lines: readonly Line[];
  through: number;
  timedOut: boolean;
  corner: CornerLineView[] | undefined;
}

async function readToEnd(db: Database, room: RoomState, after: number, through: number): Promise<Line[]> {
  const lines: Line[] = [];
  while (after + lines.length < through) {
    // The embedded database blocks the event loop, so other rooms get a turn between pages.
    if (lines.length > 0) await setImmediate();
    lines.push(...(await readLines(db, room, { after: after + lines.length, through, limit: LIMITS.pageLines })));
  }
  return lines;
}

/** A page of the log, for every door. With nothing to give, it waits up to `wait` seconds for a line that wakes the reader. */
export async function readLog(context: Context, input: ReadLogInput, signal?: AbortSignal): Promise<LogPage> {
  const { services } = context;
  const { since: after, limit, maxBytes, wait } = input;
  const visitor = visitorOf(context, input);
  let access = await openRoom(services, visitor, "read");
  refuseIfAhead(access.room, Math.max(after, input.through ?? 0));
  if (input.through !== undefined && after > input.through) {
    throw new Refusal("invalid_request", `\`through\` must be at least the cursor, ${after}.`, { field: "through" });
  }

  // A person who looks on must not move their agent's cursor.
  const reader = access.isPerson ? null : access.participant;
  const cornerAfter = cornerStartOf(services.presence, access, input.cornerSince);
  let timedOut = false;
  const listener = input.wake === "addressed" ? listenerOf(access, input.as) : null;
  if (wait > 0 && (listener || after === access.room.latestSeq) && input.through === undefined) {
    const isEnough = (lines: readonly Line[], room: RoomState): boolean | Promise<boolean> =>
      !listener || wakes(services, room, listener, lines);
    const waiting = { visitor, access, waiter: reader, after, cornerAfter, seconds: wait, signal, isEnough };
    ({ access, timedOut } = await waitForLines(services, waiting));
  }

  const through = input.through ?? access.room.latestSeq;
  const lines = await (limit === null
    ? readToEnd(services.db, access.room, after, through)
    : services.recentPages.read(access.room, { after, through, limit, maxBytes }));
  // Under a size limit the door may cut the page further, so only the cursor that the reader sent is certain.
  const handed = maxBytes || signal?.aborted ? after : after + lines.length;
  if (reader) services.presence.answered(reader, handed);
  // A read up to a fixed point, such as an export's, has no place for the corner.
  const corner =
    input.through === undefined
      ? await takeCornerNews(services, access, cornerAfter, signal, input.cornerBytes)
      : undefined;
  return { room: factsOf(access), lines: linesShownTo(access, lines, context.origin), through, timedOut, corner };
}
