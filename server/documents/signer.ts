import type { ApprovalCredential } from "../platform/database/generated/client";
import { nameKeyOf, quoted } from "../platform/names";
import { Refusal } from "../platform/refusal";
import { once, receiptKey } from "../platform/retries";
import { Keyring } from "../platform/secrets/keyring";
import { isStandIn, speakingVisitorOf, type Access, type Visitor } from "../room/access/access";
import { findRoom } from "../room/access/open-room";
import { linkIsAgents } from "../room/access/seat-keys";
import { changeRoom, type Edit } from "../room/changes/change-room";
import { participantOf } from "../room/participants/member-names";
import { checkNamePassword, holderOf, namePasswordHashOf } from "../room/participants/reserved-names";
import type { Participant, RoomState } from "../room/room-state";
import type { RoomReading } from "../room/services";
import type { Values } from "../room/terms/terms";
import type { Context } from "../room/trpc";
import { currentFacts } from "./versions";

/** The seat that writes or approves, and the credential that the caller used. */
export interface Signer {
  seat: Participant;
  credential: ApprovalCredential;
  /** The caller has only the link of a locked seat, with which it may still withdraw. */
  isLocked?: boolean;
}

/** Whether the credential belongs to the seat's own agent or to its hosted voice. */
export const isAgentCredential = ({ credential }: Pick<Signer, "credential">): boolean =>
  credential === "participant_token" || credential === "hosted_voice";

/** Whether the seat's person is acting, through a page link that their agent has never seen. */
export const isSignedByPerson = ({ seat, credential, isLocked }: Signer): boolean =>
  credential === "seat_page" && !linkIsAgents(seat) && !isLocked;

export const onlyRecommends = (signer: Signer): boolean => signer.seat.personApproves && isAgentCredential(signer);

interface Request {
  author?: string | null;
  namePassword?: string | null;
}

/** Finds the participant with this name password. `author` is needed only if several names share the password. */
function holderOfPassword(keyring: Keyring, room: RoomState, { author, namePassword: password }: Request): Participant {
  if (author) checkNamePassword(keyring, room, { author, displayName: author, password });
  if (!password)
    throw new Refusal("token_required", "This call needs a participant's token, or a name and its password.");
  const hash = namePasswordHashOf(keyring, room, password);
  const named = author ? [holderOf(room, author)] : room.participants;
  const [holder, another] = named.filter((each) => each?.passwordHash === hash && each.kind !== "alias");
  if (holder && !another) return holder;
  if (author)
    throw new Refusal("participant_not_found", `Nobody has posted here as the author ${quoted(author)}.`, {
      field: "author",
    });
  throw new Refusal("wrong_name_password", "This password does not single out one name. Send `author` with it.", {
    field: "author",
  });
}

function signerOf(keyring: Keyring, access: Access, request: Request): Signer {
  const { room, participant, isPerson, isLocked, member } = access;
  if (participant && isStandIn(access)) return { seat: participant, credential: "account" };
  if (participant) return { seat: participant, credential: isPerson ? "seat_page" : "participant_token", isLocked };
  const own = member && !request.namePassword && participantOf(room, member);
  return own
    ? { seat: own, credential: "account" }
    : { seat: holderOfPassword(keyring, room, request), credential: "name_password" };
}

/** Whether an approval that was given with a name password can still be withdrawn. */
async function hasOpenPasswordApproval(services: RoomReading, visitor: Visitor): Promise<boolean> {
  const current = await currentFacts(services.db.prisma, await findRoom(services, visitor, "known"));
  return current?.agreedAt === null && current.approvals.some(({ credential }) => credential === "name_password");
}

/**
 * A withdrawal's idempotency key is remembered only until the seat approves again. Otherwise a caller that reuses the
 * key would get the stored "withdrawn" reply, while its newer approval stayed in force.
 */
export async function withdrawalScope(tx: Edit["tx"], of: { roomId: string; participantId?: string }): Promise<string> {
  return `withdraw after ${await tx.line.count({ where: { ...of, event: "approved" } })}`;
}

/** Throws to stop an offer of these values or, if `version` is given, an approval of them. */
export type ValuesCheck = (values: Values, version?: number) => void;

/**
 * Runs a change to the document, and gives it the check for its values. A refusal that the guard returns instead of
 * throwing reaches the caller after the commit, so that what the guard wrote about it is kept.
 */
export type Guard = <Reply>(
  edit: Edit,
  signer: Signer,
  change: (check?: ValuesCheck) => Promise<Reply>,
) => Promise<Reply | Refusal>;

/** Changes the document as one of the room's seats. A retry with the same key gets the first reply. */
export async function changeDocument<Reply extends object>(
  context: Context,
  operation: "write" | "approve" | "withdraw" | "comment",
  { roomId, idempotencyKey, ...request }: Request & { roomId: string; idempotencyKey?: string | null },
  guard: Guard,
  change: (edit: Edit, signer: Signer, check?: ValuesCheck) => Promise<Reply>,
): Promise<Reply> {
  const { services, client } = context;
  const visitor = speakingVisitorOf(context, { roomId, namePassword: request.namePassword });
  async function act(): Promise<Reply> {
    const action = operation === "approve" || operation === "withdraw" ? "decide" : "useDocument";
    const outcome = await changeRoom(services, visitor, action, async ({ tx, draft, access }) => {
      const signer = signerOf(services.keyring, access, request);
      if (signer.seat.leftAt && operation !== "withdraw")
        throw new Refusal("participant_left", "You have left this room.");
      const of = { roomId: draft.room.id, participantId: signer.seat.id };
      const key = {
        scope: operation === "withdraw" ? await withdrawalScope(tx, of) : operation,
        holder: signer.seat.id,
        idempotencyKey,
        body: request,
        about: () => ({ roomId: draft.room.id }),
      };
      return guard({ tx, draft }, signer, (check) =>
        once(receiptKey<Reply>(services.keyring, tx, key), () => change({ tx, draft }, signer, check)),
      );
    });
    if (outcome instanceof Refusal) throw outcome;
    return outcome;
  }
  if (!request.namePassword || visitor.tokenHash) return act();
  // A withdrawal ignores others' wrong guesses, or another party could block it by guessing at this name's password.
  const isUrgent = operation === "withdraw" && (await hasOpenPasswordApproval(services, visitor));
  return services.limits.guess(
    { client, scope: visitor.anyId, targets: [nameKeyOf(request.author ?? "")], isUrgent },
    act,
  );
}
