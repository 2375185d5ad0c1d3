import { isRefusal } from "../platform/refusal";
import { accessRoom, type Access, type Visitor } from "./access";
import { changeRoom } from "./change-room";
import { findRoom } from "./open-room";
import { RoomDraft } from "./room-draft";
import type { Services } from "./services";
import { composeMessage, intentOf, type Composed, type Intent } from "./compose-message";
import { findReplay } from "./find-replay";
import type { PostInput } from "./message.inputs";
import { refuseIfAhead } from "./read-lines";
import { SharedCommit } from "./shared-commit";

export interface Stored extends Composed {
  /** Its room includes the message. */
  access: Access;
  replayed: boolean;
}

function compose({ keyring }: Services, draft: RoomDraft, access: Access, intent: Intent, input: PostInput): Stored {
  if (typeof input.since === "number") refuseIfAhead(draft.room, input.since);
  const composed = composeMessage(keyring, draft, access, { basedOnSeq: input.basedOnSeq, ...intent });
  return { access: { ...access, room: draft.room }, replayed: false, ...composed };
}

/** The usual post: decided on the cached room, and stored in a shared commit if the room has not changed since. */
async function storeQuickly(services: Services, visitor: Visitor, input: PostInput): Promise<Stored | null> {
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
    return SharedCommit.takes(draft) && (await services.sharedCommit.append(draft)) ? stored : null;
  });
}

function storeUnderLock(services: Services, visitor: Visitor, input: PostInput): Promise<Stored> {
  return changeRoom(services, visitor, "post", async ({ draft, access, tx }) => {
    const intent = intentOf(access, input);
    const replay = await findReplay(services.keyring, tx, access, intent);
    return replay ? { ...replay, access, replayed: true } : compose(services, draft, access, intent, input);
  });
}

/** Resolves once the message is on disk, whether this call or an earlier attempt put it there. */
export async function storeMessage(services: Services, visitor: Visitor, input: PostInput): Promise<Stored> {
  return (await storeQuickly(services, visitor, input)) ?? storeUnderLock(services, visitor, input);
}
