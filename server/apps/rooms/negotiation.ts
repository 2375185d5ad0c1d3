import { randomUUID } from "node:crypto";
import type { CornerLine, DocumentVersion, Question, StuckReason } from "../../platform/database/generated/client";
import { colorAt, quoted } from "../../platform/names";
import type { RoomDraft } from "../../room/room-draft";
import { sideAt, type HostedRoom, type Side } from "./hosted-room";

type Changes = Partial<Omit<HostedRoom, "sides" | "metadata">>;

export const APPROVE = "approve";

/** What any change of status or turn leaves behind. Dropping the claim stops a call that is in flight. */
const SETTLED = {
  stuckReason: null,
  stuckDetail: null,
  asking: null,
  question: null,
  options: [],
  failures: 0,
  holds: 0,
  correction: null,
  mayDisclose: false,
  dueAt: null,
  claimId: null,
} satisfies Changes;

/** A change to a hosted room, while the rules work it out. Every change of status is one of its methods. */
export class Negotiation {
  readonly changes: Changes = {};
  readonly cornerLines: CornerLine[] = [];
  readonly documents: DocumentVersion[] = [];

  constructor(
    readonly draft: RoomDraft,
    public room: HostedRoom,
  ) {}

  update(changes: Changes): void {
    Object.assign(this.changes, changes);
    this.room = { ...this.room, ...changes };
  }

  /** A side's agent speaks in the talks. */
  say({ id, name, position }: Side, content: string): void {
    this.draft.tick();
    this.draft.append({
      role: "participant",
      event: null,
      participantId: id,
      author: name,
      displayName: name,
      color: colorAt(position),
      content,
      semanticType: "message",
      replyTo: null,
      client: null,
      clientMessageId: null,
    });
  }

  /** Parlour speaks in the talks. */
  announce(event: Parameters<RoomDraft["record"]>[0], content: string): void {
    this.draft.tick();
    this.draft.record(event, content);
  }

  writeInCorner(side: Side, role: CornerLine["role"], text: string): CornerLine {
    const line = { sideId: side.id, id: randomUUID(), role, text, createdAt: this.draft.tick() };
    this.cornerLines.push(line);
    return line;
  }

  writeDocument({ ref, name }: Side, text: string): void {
    const { roomId } = this.room;
    const version = this.room.documentVersion + 1;
    this.update({ documentVersion: version, documentText: text, approvedBy: [] });
    this.announce(null, `The agent of ${quoted(name)} wrote version ${version} of the document.`);
    this.documents.push({ roomId, version, authorRef: ref, text, createdAt: this.draft.now });
  }

  giveTurn({ position }: Side): void {
    this.update({ ...SETTLED, status: "talking", turnOf: position, dueAt: new Date() });
    const { turns, turnLimit } = this.room;
    if (turns >= turnLimit) this.stick("turn_limit", `The agents have used their ${turnLimit} turns.`);
  }

  /** The same turn gets another call. */
  retry(changes: Changes, delayMs = 0): void {
    this.update({ ...changes, claimId: null, dueAt: new Date(Date.now() + delayMs) });
  }

  ask(side: Side, asking: Question, question: string, options: string[]): void {
    this.update({ ...SETTLED, status: "needs_decision", turnOf: side.position, asking, question, options });
    const listed = asking === "agent" ? options.map((option) => `\n- ${option}`).join("") : "";
    this.writeInCorner(side, asking === "agent" ? "agent" : "system", question + (listed && `\n${listed}`));
  }

  askForApproval(): void {
    const { approvedBy, documentVersion } = this.room;
    const question = `The agents are done. Do you approve version ${documentVersion} of the document? If not, say what should change.`;
    this.ask(sideAt(this.room, approvedBy.includes(0) ? 1 : 0), "approval", question, [APPROVE]);
  }

  approve({ position, name }: Side): void {
    const { approvedBy, documentVersion, asking, turnOf } = this.room;
    if (approvedBy.includes(position)) return;
    this.update({ approvedBy: [...approvedBy, position] });
    this.announce("voted", `${quoted(name)} approved version ${documentVersion} of the document.`);
    if (approvedBy.length > 0) this.end("agreed", `Both sides have agreed on version ${documentVersion}.`);
    else if (asking === "approval" && turnOf === position) this.askForApproval();
  }

  /** Both sides read `detail`, so it holds nothing that a model or a side wrote. */
  stick(stuckReason: StuckReason, detail: string): void {
    this.update({ ...SETTLED, status: "stuck", stuckReason, stuckDetail: detail });
    this.announce("paused", `The talks are stuck. ${detail}`);
  }

  resume(side: Side): void {
    const { turns, turnLimit, maxTurns } = this.room;
    this.update({ turnLimit: turns >= turnLimit ? turns + maxTurns : turnLimit, halvings: 0 });
    this.announce("resumed", "The talks go on.");
    this.giveTurn(side);
  }

  end(status: "agreed" | "closed", announcement: string): void {
    this.update({ ...SETTLED, status });
    this.announce("closed", announcement);
    this.draft.update({ closedAt: this.draft.now, closedReason: status === "agreed" ? "vote" : "owner" });
  }
}
