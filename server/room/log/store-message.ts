import { isDeepStrictEqual } from "node:util";
import { isRefusal } from "../../platform/refusal";
import { Keyring } from "../../platform/secrets/keyring";
import { accessRoom, type Access, type Visitor } from "../access/access";
import { findRoom } from "../access/open-room";
import { changeRoom, type Change } from "../changes/change-room";
import { once, type RetryKey } from "../changes/retries";
import { RoomDraft } from "../changes/room-draft";
import { commitMetered } from "../changes/storage-use";
import { checkNamePassword, holderOf } from "../participants/reserved-names";
import type { RoomWriting, Uses } from "../services";
import { areSameNames } from "./addressees";
import { composeMessage, intentOf, type Composed, type Intent } from "./compose-message";
import { toLine, UNSHOWN_COLUMNS, type Line } from "./line";
import type { PostInput } from "./message.inputs";
import { refuseIfAhead } from "./read-lines";

export interface Stored extends Composed {
  /** Its room includes the message. */
  access: Access;
  replayed: boolean;
}

type Posting = RoomWriting & Uses<"config" | "sharedCommit" | "presence">;

function compose(
  { keyring, presence }: Uses<"keyring" | "presence">,
  draft: RoomDraft,
  access: Access,
  intent: Intent & Pick<Line, "files">,
  input: PostInput,
): Stored {
  if (typeof input.since === "number") refuseIfAhead(draft.room, input.since);
  const composed = composeMessage(keyring, draft, access, { basedOnSeq: input.basedOnSeq, ...intent });
  const [entry] = draft.lines;
  const isRetriable = intent.idempotencyKey ?? intent.wording.clientMessageId;
  if (entry && isRetriable && composed.speaker) entry.cursorBefore = presence.of(composed.speaker).cursor;
  return { access: { ...access, room: draft.room }, replayed: false, ...composed };
}

/** The usual post: decided on the cached room, and stored in a shared commit if the room has not changed since. */
async function storeQuickly(services: Posting, visitor: Visitor, input: PostInput): Promise<Stored | null> {
  const { id } = await findRoom(services, visitor, "known");
  return services.roomQueue.run(id, async () => {
    const draft = new RoomDraft(await findRoom(services, visitor, "known"));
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
    const isShared = isPlain && !services.features.commitHooks.some((hook) => hook.concerns(draft));
    if (!isShared) return null;
    const commit = (): Promise<boolean> => services.sharedCommit.append(draft);
    return (await (services.storage.isOn ? commitMetered(services, draft, commit) : commit())) ? stored : null;
  });
}

/** A post has up to two keys, which its line keeps. */
function keyOfPost(keyring: Keyring, { tx, access }: Change<"post">, intent: Intent): RetryKey<Line[], Stored> | null {
  const { wording, claim, idempotencyKey } = intent;
  const { room, participant } = access;
  const keys = [{ idempotencyKey }, { clientMessageId: wording.clientMessageId }].filter(
    (key) => Object.values(key)[0],
  );
  if (keys.length === 0) return null;
  return {
    async find() {
      const where = { OR: keys.map((key) => ({ roomId: room.id, ...key })) };
      const rows = await tx.line.findMany({ where, omit: UNSHOWN_COLUMNS });
      return rows.length > 0 ? rows.map(toLine) : null;
    },
    isSameRequest: ([line, another]) =>
      !another &&
      !!line &&
      areSameNames(line.to, wording.to) &&
      isDeepStrictEqual(line.files?.map(({ id }) => id) ?? [], intent.fileIds) &&
      isDeepStrictEqual({ ...line, ...wording, to: line.to }, line),
    replay([line]) {
      // The first attempt's generated password may never have arrived, so a replay can do without one.
      if (claim?.password) checkNamePassword(keyring, room, claim);
      const named = claim?.password ? holderOf(room, claim.author) : null;
      const speaker = claim || wording.role === "owner" ? named : participant;
      return { line: line as Line, speaker: speaker ?? null, access, replayed: true };
    },
  };
}

function storeUnderLock(services: Posting, visitor: Visitor, input: PostInput): Promise<Stored> {
  const { config, keyring, features } = services;
  return changeRoom(services, visitor, "post", (change) => {
    const { tx, draft, access } = change;
    const intent = intentOf(access, input);
    return once(keyOfPost(keyring, change, intent), async () => {
      const { fileIds } = intent;
      const files = fileIds.length > 0 ? await features.attachFiles(config, tx, draft.room.id, fileIds) : undefined;
      return compose(services, draft, access, { ...intent, files }, input);
    });
  });
}

/** Resolves once the message is on disk, whether this call or an earlier attempt put it there. */
export async function storeMessage(services: Posting, visitor: Visitor, input: PostInput): Promise<Stored> {
  if (input.files?.length) return storeUnderLock(services, visitor, input);
  return (await storeQuickly(services, visitor, input)) ?? storeUnderLock(services, visitor, input);
}
