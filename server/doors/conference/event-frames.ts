import type { EventNews } from "../../coordination/read-events";
import type { RoomUpdate } from "../../news/watch-room";
import type { Refusal } from "../../platform/refusal";
import { messageViewOf, type Line } from "../../room/log/line";
import type { RoomView } from "../../room/room.types";
import { encodeOnce } from "../write-stream";
import { errorReplyOf } from "./error-reply";

export type Frame = string | Buffer;

const frame = (event: string, data: object): string => `event: ${event}\ndata: ${JSON.stringify(data)}\n\n`;
const messageFrame = encodeOnce((line: Line) => `id: ${line.seq}\n${frame("message", messageViewOf(line))}`);
const roomFrame = encodeOnce((view: RoomView) => frame("room", view));
// This frame has no `id:`, because a stream's ids are the sequence numbers of lines.
const coordinationFrame = encodeOnce((event: EventNews) => frame("coordination", event));

export const RECONNECT_FRAME = "retry: 1000\n\n";

export const hasEnded = ({ facts, caughtUp }: RoomUpdate): boolean => facts.status === "closed" && caughtUp;

export function* framesOf(update: RoomUpdate): Generator<Frame> {
  if (update.viewChanged) yield roomFrame(update.view);
  for (const line of update.lines) yield messageFrame(line);
  for (const event of update.events) yield coordinationFrame(event);
  if (hasEnded(update)) yield frame("closed", update.view);
}

/** A temporary failure sends no last frame: the stream just ends, and the client resumes it. */
export function lastFrameOf(refusal: Refusal): Frame | undefined {
  return refusal.status >= 500 || refusal.status === 429 ? undefined : frame("gone", errorReplyOf(refusal));
}
