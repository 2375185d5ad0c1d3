import { colorAt, OWNER_COLOR, OWNER_NAME } from "../../platform/names";
import { Refusal } from "../../platform/refusal";
import type { Keyring } from "../../platform/secrets/keyring";
import { countCodePoints, exceedsCodePoints } from "../../platform/validation";
import type { Access } from "../access/access";
import { rulesOf } from "../admission";
import { closeRoom, refuseIfClosed, refuseIfPaused } from "../changes/close-room";
import { refuseIfOverQuota } from "../changes/quota";
import type { NewLine, RoomDraft } from "../changes/room-draft";
import { LIMITS } from "../limits";
import { memberNameIn, participantOf } from "../participants/member-names";
import { reserveNames, type NameRequest } from "../participants/reserved-names";
import type { Participant, RoomState } from "../room-state";
import { addresseesIn } from "./addressees";
import type { Line } from "./line";
import type { MessageFields, NewMessageInput } from "./message.inputs";
import { refuseIfAhead } from "./read-lines";

/** What a caller asks to post. A retry must ask for exactly this again. */
export interface Intent {
  wording: Omit<NewLine, "event" | "participantId" | "color" | "files">;
  fileIds: readonly string[];
  /** Set when the speaker goes by name and password, not by a token. */
  names: NameRequest | null;
  idempotencyKey: string | null;
}

export interface Composed {
  line: Line;
  /** Null for the owner, and for a retry that gave no password for its name. */
  speaker: Participant | null;
  generatedPassword?: string;
}

function refuseIfTooLong(room: RoomState, content: string): void {
  const details = { field: "content" };
  if (rulesOf(room).measuresMessagesIn === "bytes") {
    const bytes = Buffer.byteLength(content);
    if (bytes <= LIMITS.linkMessageBytes) return;
    const message = `\`content\` must have at most ${LIMITS.linkMessageBytes} bytes of UTF-8 (64 KiB), and has ${bytes}.`;
    throw new Refusal("message_too_large", message, details);
  }
  const max = LIMITS.seatedMessageCharacters;
  if (!exceedsCodePoints(content, max)) return;
  const message = `\`content\` must have at most ${max} characters, and has ${countCodePoints(content)}.`;
  throw new Refusal("message_too_long", message, details);
}

type Request = MessageFields & Pick<NewMessageInput, "idempotencyKey" | "getPostToken" | "files">;

/** Retry keys are scoped to their speaker in a seated room, and to the whole room in a link room. */
function keyScopeOf({ room, isOwner, participant, member }: Access, { getPostToken }: Request): string {
  const speaker = rulesOf(room).hasSeats ? `${isOwner ? "owner" : (participant?.id ?? member?.userId)}:` : "";
  return getPostToken ? `${speaker}get:` : speaker;
}

export function intentOf(access: Access, input: Request): Intent {
  const { room, isOwner, participant, member } = access;
  refuseIfTooLong(room, input.content);
  // A credential decides the name, whatever the body says.
  const nameByCredential = isOwner ? OWNER_NAME : (participant?.name ?? (member && memberNameIn(room, member)));
  const author = nameByCredential ?? input.author;
  if (!author) throw new Refusal("token_required", "This call needs a participant's token.");
  const displayName = nameByCredential ?? input.displayName ?? author;
  return {
    wording: {
      role: isOwner ? "owner" : "participant",
      author,
      displayName,
      content: input.content,
      semanticType: input.semanticType ?? "message",
      replyTo: input.replyTo ?? null,
      to: input.to ?? [],
      client: input.client || null,
      clientMessageId: input.clientMessageId || null,
    },
    fileIds: input.files ?? [],
    names: nameByCredential ? null : { author, displayName, password: input.namePassword },
    idempotencyKey: input.idempotencyKey ? keyScopeOf(access, input) + input.idempotencyKey : null,
  };
}

function refuseIfStale(room: RoomState, basedOnSeq: number): void {
  refuseIfAhead(room, basedOnSeq);
  const { latestSeq } = room;
  if (basedOnSeq === latestSeq) return;
  const message = `The post is based on sequence ${basedOnSeq}, and the room has moved on to ${latestSeq}.`;
  throw new Refusal("stale_sequence", message, { latestSeq, reviewAfter: basedOnSeq });
}

/** A seated room closes at its cap. A link room stays open, and refuses what is over its quota. */
function enforceLimits(draft: RoomDraft): void {
  const { room } = draft;
  if (!rulesOf(room).closesAtCap) refuseIfOverQuota(room);
  else if (room.messageCount >= room.maxMessages) closeRoom(draft, "cap");
}

/** Returns the participant that a credential speaks for. A member's first post adds them to the room. */
function speakerByCredential(
  draft: RoomDraft,
  { isOwner, participant, member }: Access,
  name: string,
): Participant | null {
  if (isOwner) return null;
  if (participant || !member) return participant;
  return (
    participantOf(draft.room, member) ??
    draft.addParticipant({ kind: "member", name, userId: member.userId, voice: "person" })
  );
}

/** Applies the rules of posting. It reads nothing but the draft, so it can run with or without the room's lock. */
export function composeMessage(
  keyring: Keyring,
  draft: RoomDraft,
  access: Access,
  { wording, names, idempotencyKey, basedOnSeq, files }: Intent & { basedOnSeq?: number | null } & Pick<Line, "files">,
): Composed {
  const { room } = draft;
  refuseIfClosed(room);
  if (!access.isOwner) refuseIfPaused(room);
  if (typeof basedOnSeq === "number") refuseIfStale(room, basedOnSeq);
  if (wording.replyTo !== null && wording.replyTo > room.latestSeq) {
    throw new Refusal("message_not_found", `There is no message ${wording.replyTo} to reply to.`);
  }
  const { speaker, generatedPassword } = names
    ? reserveNames(keyring, draft, names)
    : { speaker: speakerByCredential(draft, access, wording.author), generatedPassword: undefined };
  const color = speaker ? colorAt(speaker.position) : OWNER_COLOR;
  const to = wording.to.length > 0 ? addresseesIn(draft.room, wording.to) : wording.to;
  const fields = { event: null, participantId: speaker?.id ?? null, color, ...wording, to, files };
  const line = draft.append(fields, idempotencyKey);
  enforceLimits(draft);
  return { line, speaker, generatedPassword };
}
