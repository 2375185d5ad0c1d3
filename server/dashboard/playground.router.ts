import { createHash } from "node:crypto";
import { z } from "zod";
import { readingApp, writingApp, type AsApp } from "../apps/app-access";
import { hostedRoomRef } from "../apps/hosted-requests.types";
import type { HostedRoomView } from "../apps/hosted.types";
import { openAppRoom } from "../apps/rooms/read-record";
import { waitUntilEnough, viewHostedRoom } from "../apps/rooms/read-rooms";
import { PAGE_BYTES } from "../platform/page-budget";
import { standInTokenFor } from "../room/access/stand-in";
import { LIMITS } from "../room/limits";
import { messageViewOf } from "../room/log/line";
import { cursor, waitSeconds } from "../room/log/message.inputs";
import type { MessageView } from "../room/log/message.types";
import { readLines } from "../room/log/read-lines";
import { router } from "../room/trpc";
import { followSeat } from "../seats/open-seat";
import type { SeatPage } from "../seats/seat.types";

const followInput = hostedRoomRef.extend({
  since: cursor.default(0),
  /** For each side. */
  cornerSince: z.array(cursor).max(2).default([]),
  /** With the `stamp` of the last reply, it waits for anything to change. */
  stamp: z.string().optional(),
  wait: waitSeconds.default(0),
});
type FollowInput = z.infer<typeof followInput>;

/** All that the page of an app's room shows, in one call, so that a tab holds one connection. */
export interface PlaygroundPage {
  room: HostedRoomView;
  stamp: string;
  /** The talks after `since`, up to a page. */
  lines: MessageView[];
  /** Each side's, with no lines of its own. Only for those who may act for the sides. `seatKey` works only with their sign-in. */
  seats: { seatKey: string; page: SeatPage }[];
}

async function seatsOf(context: AsApp, { id, cornerSince }: FollowInput): Promise<PlaygroundPage["seats"]> {
  const [room, { sides }] = await openAppRoom(context, id);
  const seats = [];
  for (const [position, side] of sides.entries()) {
    const token = standInTokenFor(context.services.keyring, {
      organizationId: context.app.organizationId,
      seatId: side.id,
    });
    const cursors = { since: room.latestSeq, cornerSince: cornerSince[position] ?? 0, wait: 0 };
    const page = await followSeat({ ...context, token }, room.id, cursors);
    seats.push({ seatKey: token, page: { ...page, lines: [] } });
  }
  return seats;
}

function follow(context: AsApp, input: FollowInput, mayAct: boolean, signal?: AbortSignal): Promise<PlaygroundPage> {
  const scope = mayAct ? "rooms:write" : "rooms:read";
  return waitUntilEnough(context, { ...input, scope, signal }, async () => {
    const seats = mayAct ? await seatsOf(context, input) : [];
    const [room, [state]] = [await viewHostedRoom(context, input.id), await openAppRoom(context, input.id)];
    const range = { after: input.since, limit: LIMITS.pageLines, maxBytes: PAGE_BYTES };
    const lines = (await readLines(context.services.db, state, range)).map(messageViewOf);
    const shown = JSON.stringify([room, seats.map(({ seatKey, page }) => [seatKey, page.stamp])]);
    const stamp = createHash("sha256").update(shown).digest("base64url");
    const isNews = stamp !== input.stamp || lines.length > 0 || seats.some(({ page }) => page.corner.length > 0);
    return [{ room, stamp, lines, seats }, isNews];
  });
}

export const playgroundRouter = router({
  watch: readingApp.input(followInput).query(({ ctx, input, signal }) => follow(ctx, input, false, signal)),

  /** It shows both corners and acts for both sides, so it is only for whoever may write. */
  sit: writingApp.input(followInput).query(({ ctx, input, signal }) => follow(ctx, input, true, signal)),
});
