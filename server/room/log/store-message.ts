import { isDeepStrictEqual } from "node:util";
import type { Transaction } from "../../platform/database/database";
import { isRefusal } from "../../platform/refusal";
import { once, type RetryKey } from "../../platform/retries";
import { Keyring } from "../../platform/secrets/keyring";
import { accessRoom, type Access, type Visitor } from "../access/access";
import { findRoom } from "../access/open-room";
import { changeRoom, type Change } from "../changes/change-room";
import { RoomDraft } from "../changes/room-draft";
import { commitMetered } from "../changes/storage-use";
import { isOverdue } from "../deadline";
import { checkNamePassword, holderOf } from "../participants/reserved-names";
import type { RoomWriting, Uses } from "../services";
import { areSameNames } from "./addressees";
import type { Attachment } from "./attachments";
import { composeMessage, intentOf, type Composed, type Intent } from "./compose-message";
import { toLine, UNSHOWN_COLUMNS, type Line } from "./line";
import type { NewMessageInput } from "./message.inputs";
import { refuseIfAhead } from "./read-lines";

export interface Stored extends Composed {
  /** The room in this access already includes the message. */
  access: Access;
  replayed: boolean;
  /** On a replay: how far the speaker had read before its first attempt, whose reply may never have arrived. */
  cursorBefore?: number;
}

/** Keeps the files that a message names, in the message's own commit. */
type AttachFiles = (tx: Transaction, roomId: string) => Promise<Attachment[]>;
type Earlier = Pick<Stored, "line" | "cursorBefore">;

type Posting = RoomWriting & Uses<"sharedCommit" | "presence">;

function compose(
  { keyring, presence }: Uses<"keyring" | "presence">,
  draft: RoomDraft,
  access: Access,
  intent: Intent & Pick<Line, "files">,
  input: NewMessageInput,
): Stored {
  if (typeof input.since === "number") refuseIfAhead(draft.room, input.since);
  const composed = composeMessage(keyring, draft, access, { basedOnSeq: input.basedOnSeq, ...intent });
  const [entry] = draft.lines;
  const isRetriable = intent.idempotencyKey ?? intent.wording.clientMessageId;
  if (entry && isRetriable && composed.speaker) entry.cursorBefore = presence.of(composed.speaker).cursor;
  return { access: { ...access, room: draft.room }, replayed: false, ...composed };
}

/** The fast path: decides a post on the cached room, and stores it in a shared commit if the room is unchanged. */
async function storeQuickly(services: Posting, visitor: Visitor, input: NewMessageInput): Promise<Stored | null> {
  const { id } = await findRoom(services, visitor, "known");
  return services.roomQueue.run(id, async () => {
    const draft = new RoomDraft(await findRoom(services, visitor, "known"));
    if (isOverdue(draft.room, +draft.now)) return null;
    let stored: Stored;
    try {
      const access = accessRoom(draft.base, visitor, "post");
      stored = compose(services, draft, access, intentOf(access, input), input);
    } catch (error) {
      // The cache may be behind, or this may be a replay. Only a refusal under the lock is final.
      if (isRefusal(error)) return null;
      throw error;
    }
    const isPlain = draft.lines.length === 1 && !draft.changesMoreThanTheLog;
    const isShared = isPlain && !services.commitHooks.some((hook) => hook.concerns(draft));
    if (!isShared) return null;
    const commit = (): Promise<boolean> => services.sharedCommit.append(draft);
    return (await (services.storage.isOn ? commitMetered(services, draft, commit) : commit())) ? stored : null;
  });
}

function isSameMessage(line: Line, { wording, fileIds }: Intent): boolean {
  return (
    areSameNames(line.to, wording.to) &&
    isDeepStrictEqual(line.files?.map(({ id }) => id) ?? [], fileIds) &&
    isDeepStrictEqual({ ...line, ...wording, to: line.to }, line)
  );
}

/** Recognizes a retry by either of a post's two keys, `Idempotency-Key` and `client_message_id`, which its line keeps. */
function keyOfPost(
  keyring: Keyring,
  { tx, access }: Change<"post">,
  intent: Intent,
): RetryKey<Earlier[], Stored> | null {
  const { wording, names, idempotencyKey } = intent;
  const { room, participant } = access;
  const keys = [{ idempotencyKey }, { clientMessageId: wording.clientMessageId }].filter(
    (key) => Object.values(key)[0],
  );
  if (keys.length === 0) return null;
  return {
    async find() {
      const where = { OR: keys.map((key) => ({ roomId: room.id, ...key })) };
      const rows = await tx.line.findMany({ where, omit: { ...UNSHOWN_COLUMNS, cursorBefore: false } });
      if (rows.length === 0) return null;
      return rows.map(({ cursorBefore, ...row }) => ({ line: toLine(row), cursorBefore: cursorBefore ?? 0 }));
    },
    isSameRequest: ([earlier, another]) => !another && !!earlier && isSameMessage(earlier.line, intent),
    replay([earlier]) {
      // The first attempt's generated password may never have arrived, so a replay can do without one.
      if (names?.password) checkNamePassword(keyring, room, names);
      const named = names?.password ? holderOf(room, names.author) : null;
      const speaker = names || wording.role === "owner" ? named : participant;
      return { ...(earlier as Earlier), speaker: speaker ?? null, access, replayed: true };
    },
  };
}

/** Resolves once the message is on disk, whether this call or an earlier attempt put it there. */
export async function storeMessage(
  services: Posting,
  visitor: Visitor,
  input: NewMessageInput,
  attachFiles: AttachFiles,
): Promise<Stored> {
  const hasFiles = Boolean(input.files?.length);
  const stored = hasFiles ? null : await storeQuickly(services, visitor, input);
  if (stored) return stored;
  return changeRoom(services, visitor, "post", (change) => {
    const { tx, draft, access } = change;
    const intent = intentOf(access, input);
    return once(keyOfPost(services.keyring, change, intent), async () => {
      const files = hasFiles ? await attachFiles(tx, draft.room.id) : undefined;
      return compose(services, draft, access, { ...intent, files }, input);
    });
  });
}
