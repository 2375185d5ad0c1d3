import { randomUUID } from "node:crypto";
import type { Prisma } from "../../platform/database/generated/client";
import { nameKeyOf, SYSTEM_COLOR, SYSTEM_NAME } from "../../platform/names";
import { rulesOf } from "../admission";
import type { Line } from "../log/line";
import { ownerOfLine, sentenceOf, type DataOf, type LineEvent } from "../log/line-events";
import { TAIL_LENGTH, type Participant, type Room, type RoomState } from "../room-state";
import type { Term } from "../terms/terms";

export type NewLine = Omit<Line, "seq" | "id" | "byteCount" | "createdAt">;
export type RoomChanges = Partial<Omit<Room, "terms">> & { terms?: Term[] };
type NewParticipant = Pick<Participant, "kind" | "name"> & Partial<Participant>;

/** An event by which one feature tells the others of a change, such as `coordination.published`. */
export interface DraftEvent {
  type: string;
  data: Prisma.InputJsonObject;
}

const LINE_OVERHEAD_BYTES = 64;

/** Work on the document keeps a room from expiring, as a message does. */
const ACTIVITY: readonly Line["event"][] = ["written", "approved", "commented", "comment_replied"];

const jsonOf = (value: object | undefined): string => (value ? JSON.stringify(value) : "");

/** A change to a room, while the rules work it out. `room` is the state that committing it would give. */
export class RoomDraft {
  room: RoomState;
  now: Date;
  hasRunHooks = false;
  /** Bytes that the change stores outside the log and the record, such as a file. The storage limits count them. */
  otherBytes = 0;
  readonly roomChanges: RoomChanges = {};
  readonly addedParticipantIds = new Set<string>();
  readonly participantChanges = new Map<string, Partial<Participant>>();
  readonly lines: { line: Line; idempotencyKey: string | null; cursorBefore?: number }[] = [];
  readonly events: DraftEvent[] = [];
  /** The jobs that have work once this is committed. */
  readonly jobsToWake = new Set<string>();

  constructor(readonly base: RoomState) {
    this.room = base;
    // Times never run backwards within a log, even if a clock does.
    this.now = new Date(Math.max(Date.now(), base.lastActivityAt.getTime()));
  }

  /** Returns the state that another instance reached when it committed this line, and nothing else, on top of `base`. */
  static replay(base: RoomState, line: Line): RoomState {
    const draft = new RoomDraft(base);
    draft.advanceTo(line, new Date(line.createdAt));
    return draft.room;
  }

  get changesMoreThanTheLog(): boolean {
    const { roomChanges, addedParticipantIds, participantChanges, events } = this;
    return Object.keys(roomChanges).length + addedParticipantIds.size + participantChanges.size + events.length > 0;
  }

  get isEmpty(): boolean {
    return this.lines.length === 0 && !this.changesMoreThanTheLog;
  }

  /** Returns the time for the next entry. In an app's room times serve as cursors, so each is later than the last. */
  nextTime(): Date {
    if (!rulesOf(this.room).hasUniqueTimes) return this.now;
    this.now = new Date(Math.max(+this.now, +this.room.lastActivityAt + 1));
    this.update({ lastActivityAt: this.now });
    return this.now;
  }

  update(changes: RoomChanges): void {
    Object.assign(this.roomChanges, changes);
    this.change(changes);
  }

  emit(type: string, data: DraftEvent["data"] = {}): void {
    this.events.push({ type, data });
  }

  /** Marks the room as changed when only a feature's tables change, so that hooks run and readers wake. */
  touch(): void {
    this.update({ version: this.base.version + 1 });
  }

  addParticipant(fields: NewParticipant): Participant {
    const participant: Participant = {
      id: randomUUID(),
      roomId: this.room.id,
      position: this.room.participants.length,
      nameKey: nameKeyOf(fields.name),
      model: null,
      contextBlurb: null,
      tokenHash: null,
      passwordHash: null,
      userId: null,
      voice: "agent",
      personApproves: false,
      seatKeyHash: null,
      encryptedSeatKey: null,
      agentKeyHash: null,
      linkTakenAt: null,
      holderId: null,
      takerId: null,
      accountId: null,
      email: null,
      declared: null,
      organizationId: null,
      domain: null,
      tokenIsReissued: false,
      publicKey: null,
      keyFingerprint: null,
      passkeyId: null,
      cornerSeq: 0,
      personSeq: 0,
      cornerCursor: 0,
      concernSeq: 0,
      concernCursor: 0,
      votedByPerson: false,
      joinedAt: this.now,
      leftAt: null,
      wasRemoved: false,
      voted: false,
      summary: null,
      summarySeq: null,
      voteReason: null,
      lastSeenAt: this.now,
      cursor: 0,
      shownSeq: 0,
      waitingUntil: null,
      ...fields,
    };
    this.addedParticipantIds.add(participant.id);
    this.change({ participants: [...this.room.participants, participant] });
    return participant;
  }

  updateParticipant({ id }: Participant, changes: Partial<Participant>): void {
    this.participantChanges.set(id, { ...this.participantChanges.get(id), ...changes });
    const participants = this.room.participants.map((each) => (each.id === id ? { ...each, ...changes } : each));
    this.change({ participants });
  }

  append(fields: NewLine, idempotencyKey: string | null = null): Line {
    const now = this.nextTime();
    const { room } = this;
    const id = randomUUID();
    const { content, author, displayName, semanticType, client, clientMessageId, replyTo } = fields;
    const texts = [id, content, author, displayName, semanticType, client, clientMessageId, replyTo, idempotencyKey];
    const lists = fields.to.join("") + jsonOf(fields.files) + jsonOf(fields.data);
    const byteCount = LINE_OVERHEAD_BYTES + Buffer.byteLength(texts.join("") + lists);
    const line: Line = { id, byteCount, seq: room.latestSeq + 1, createdAt: now.toISOString(), ...fields };
    this.lines.push({ line, idempotencyKey });
    this.advanceTo(line, now);
    return line;
  }

  private advanceTo(line: Line, now: Date): void {
    const { room } = this;
    const isMessage = line.role !== "system";
    this.change({
      tail: [...room.tail.slice(1 - TAIL_LENGTH), line],
      latestSeq: line.seq,
      messageCount: room.messageCount + (isMessage ? 1 : 0),
      byteCount: room.byteCount + line.byteCount,
      lastActivityAt: now,
      lobbyAt: room.lobbyAt && now,
      activeAt: room.activeAt && now,
      unsearched: room.organizationId !== null,
      expiresAt:
        isMessage || ACTIVITY.includes(line.event)
          ? new Date(Math.max(room.expiresAt.getTime(), now.getTime() + room.ttlSeconds * 1000))
          : room.expiresAt,
    });
  }

  /** Writes a system line. */
  record<Event extends LineEvent>(event: Event, data: DataOf<Event>, files?: Line["files"]): Line {
    return this.append({
      role: "system",
      event,
      data,
      participantId: ownerOfLine(event, data),
      author: SYSTEM_NAME,
      displayName: SYSTEM_NAME,
      color: SYSTEM_COLOR,
      content: sentenceOf(event, data),
      semanticType: "message",
      replyTo: null,
      to: [],
      files,
      client: null,
      clientMessageId: null,
    });
  }

  /** This avoids spread syntax: V8 gives each repeated spread a new shape, which slows all code that reads a room. */
  private change(changes: Partial<RoomState>): void {
    this.room = Object.assign({}, this.room, changes, { version: this.base.version + 1 });
  }
}

/** The columns of a room that follow from its log, as `append` keeps them, with their types in SQL. */
export const LOG_COLUMNS = {
  version: "int",
  latestSeq: "int",
  messageCount: "int",
  byteCount: "int",
  lastActivityAt: "timestamptz",
  lobbyAt: "timestamptz",
  activeAt: "timestamptz",
  unsearched: "boolean",
  expiresAt: "timestamptz",
} as const satisfies Partial<Record<keyof Room, string>>;

export const LOG_COLUMN_NAMES = Object.keys(LOG_COLUMNS) as (keyof typeof LOG_COLUMNS)[];
