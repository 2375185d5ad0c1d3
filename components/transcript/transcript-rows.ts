import type { MessageView } from "@/server/room/log/message.types";

/** Lines that are not loaded: those after `after` and before `before`. */
export interface Gap {
  after: number;
  before: number;
}

export interface TranscriptRow {
  line: MessageView;
  gapAbove: Gap | null;
  startsDay: boolean;
  /** False when the line carries on from the same speaker's previous one. */
  startsTurn: boolean;
}

const TURN_BREAK_MS = 10 * 60_000;

function continues(previous: MessageView, line: MessageView): boolean {
  return (
    previous.role === line.role &&
    previous.participantId === line.participantId &&
    previous.displayName === line.displayName &&
    Date.parse(line.createdAt) - Date.parse(previous.createdAt) < TURN_BREAK_MS
  );
}

export function toRows(lines: MessageView[], dayOf: (timestamp: string) => string): TranscriptRow[] {
  const days = lines.map(({ createdAt }) => dayOf(createdAt));
  return lines.map((line, index) => {
    const previous = lines[index - 1];
    const after = previous?.seq ?? 0;
    const gapAbove = line.seq > after + 1 ? { after, before: line.seq } : null;
    const startsDay = !previous || days[index - 1] !== days[index];
    return { line, gapAbove, startsDay, startsTurn: startsDay || gapAbove !== null || !continues(previous, line) };
  });
}

const BATCH_LINES = 50;

/** Groups the rows into batches by sequence number, so that a row keeps its batch when others are loaded or dropped. */
export function toBatches(rows: TranscriptRow[]): [key: number, rows: TranscriptRow[]][] {
  const batches = new Map<number, TranscriptRow[]>();
  for (const row of rows) {
    const key = Math.floor(row.line.seq / BATCH_LINES);
    batches.set(key, [...(batches.get(key) ?? []), row]);
  }
  return [...batches];
}

/** A text that changes whenever the height of these rows could have changed. */
export function describeLayout(
  rows: TranscriptRow[],
  corrections?: ReadonlyMap<number, unknown[]>,
  firstUnread?: number,
): string {
  return rows
    .map(({ line, gapAbove, startsDay, startsTurn }) => [
      line.seq,
      +!gapAbove,
      +startsDay,
      +startsTurn,
      +(line.seq === firstUnread),
      corrections?.get(line.seq)?.length,
    ])
    .join();
}
