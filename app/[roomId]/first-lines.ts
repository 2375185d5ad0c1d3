import type { RoomRef } from "@/server/room/access/access";
import type { MessageView } from "@/server/room/log/message.types";
import { serverCaller } from "@/server/web/server-caller";

const FIRST_PAGE_LINES = 50;
const FIRST_PAGE_CHARACTERS = 100_000;

/** Keeps the lines nearest to `seq` that fit in a first page, since rendering very long messages is slow. */
export function nearestThatFit(lines: MessageView[], seq: number): MessageView[] {
  let characters = 0;
  return lines
    .toSorted((a, b) => Math.abs(a.seq - seq) - Math.abs(b.seq - seq))
    .filter((line) => (characters += line.content.length) <= FIRST_PAGE_CHARACTERS)
    .sort((a, b) => a.seq - b.seq);
}

/** The lines that a room's page opens with. */
export async function newestLines(roomRef: RoomRef, latestSeq: number): Promise<MessageView[]> {
  const api = await serverCaller();
  let lines: MessageView[] = [];
  // One read may return fewer lines than asked for when they are long, so this reads until it has the newest.
  for (let since = Math.max(0, latestSeq - FIRST_PAGE_LINES); since < latestSeq;) {
    const { messages, nextSince } = await api.messages.read({ ...roomRef, since, limit: latestSeq - since });
    lines = nearestThatFit([...lines, ...messages], nextSince);
    since = nextSince;
  }
  return lines;
}
