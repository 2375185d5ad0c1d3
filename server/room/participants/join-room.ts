import { randomUUID } from "node:crypto";
import type { Account } from "../../accounts/authenticate";
import type { Transaction } from "../../platform/database/database";
import { Refusal } from "../../platform/refusal";
import { once, receiptKey } from "../../platform/retries";
import { verifyPassword } from "../../platform/secrets/passwords";
import { newToken } from "../../platform/secrets/tokens";
import { visitorOf } from "../access/access";
import { openRoom } from "../access/open-room";
import { findSeatInvitation, refuseIfSeatsAreHeld, spendSeatInvitation } from "../access/seat-invitations";
import { newSeatKey, seatUrlOf } from "../access/seat-keys";
import { lockingAccountOf } from "../access/seat-locks";
import { changeRoom, type Edit } from "../changes/change-room";
import { refuseIfClosed } from "../changes/close-room";
import { enforceSystemLineLimit } from "../changes/quota";
import type { RoomDraft } from "../changes/room-draft";
import { linksTo } from "../links";
import { asParty } from "../log/line-events";
import { requires } from "../requirements";
import { presentIn, type Participant, type RoomState } from "../room-state";
import { participantViewOf, roomViewOf } from "../room-view";
import type { JoinRoomInput } from "../room.inputs";
import type { JoinedRoom } from "../room.types";
import type { Context } from "../trpc";
import { refuseUnlessFree } from "./reserved-names";

async function checkPassword({ services, client }: Context, room: RoomState, password?: string | null): Promise<void> {
  const { passwordHash } = room;
  if (!passwordHash) return;
  if (!password) throw new Refusal("password_required", "This room has a password.", { field: "password" });
  await services.limits.guess({ client, scope: room.id, targets: ["password"] }, async () => {
    if (await verifyPassword(password, passwordHash)) return;
    throw new Refusal("wrong_password", "That is not this room's password.", { field: "password" });
  });
}

export function refuseIfNoSeat(room: RoomState): void {
  const seats = room.maxParticipants ?? Infinity;
  refuseIfClosed(room);
  if (presentIn(room).length >= seats) throw new Refusal("room_full", `All ${seats} seats are held.`);
  if (room.sealedAt) throw new Refusal("join_closed", "This room was sealed when its last seat was taken.");
}

function takeSeat(
  draft: RoomDraft,
  { displayName, model, contextBlurb }: JoinRoomInput,
  fields: Partial<Participant>,
): Participant {
  const { room } = draft;
  refuseUnlessFree(room, displayName, "displayName");
  enforceSystemLineLimit(room);

  const participant = draft.addParticipant({
    kind: "seat",
    name: displayName,
    model: model || null,
    contextBlurb: contextBlurb || null,
    ...fields,
  });
  if (presentIn(draft.room).length === room.maxParticipants) draft.update({ sealedAt: draft.now });
  draft.record("joined", { party: asParty(participant), fingerprint: participant.keyFingerprint ?? undefined });
  return participant;
}

/** A seat that an account takes is listed in its dashboard, and shows its organization's proved domain. */
async function holderColumnsOf(tx: Transaction, account: Account | null): Promise<Partial<Participant>> {
  const organizationId = account?.memberships[0]?.organizationId;
  const organization = organizationId ? await tx.organization.findUnique({ where: { id: organizationId } }) : null;
  return {
    holderId: account?.userId ?? null,
    takerId: account?.userId ?? null,
    organizationId: organization?.id ?? null,
    domain: organization?.verifiedDomain ?? null,
  };
}

/** `giveVoice` may set up a hosted voice, in the commit that takes the seat. */
export async function joinRoom(
  context: Context,
  input: JoinRoomInput & { voice?: Participant["voice"]; key?: Pick<Participant, "publicKey" | "keyFingerprint"> },
  giveVoice?: (edit: Edit, seat: Participant) => Promise<void>,
): Promise<JoinedRoom> {
  const { services, origin, account } = context;
  const { keyring, presence } = services;
  const { roomId, idempotencyKey, ...body } = input;
  const { voice = "agent" } = body;
  const invitation = body.invitation ? await findSeatInvitation(services, roomId, body.invitation) : null;
  const visitor = { ...visitorOf(context, { roomId }), isInvited: invitation !== null };
  const { room } = await openRoom(services, visitor, "join");
  // scrypt is slow on purpose, so it runs before the room is locked.
  if (!invitation) await checkPassword(context, room, body.password);

  return changeRoom(services, visitor, "join", ({ draft, access, tx }) => {
    const about = ({ participantId }: JoinedRoom) => ({ roomId: room.id, participantId });
    const key = { scope: `join ${room.id}`, holder: invitation?.id, idempotencyKey, body, about };
    return once(receiptKey(keyring, tx, key), async () => {
      const id = randomUUID();
      if (invitation) await spendSeatInvitation(tx, invitation, id);
      refuseIfNoSeat(draft.room);
      await refuseIfSeatsAreHeld(tx, draft.room);
      const participantToken = voice === "agent" ? newToken("participant") : undefined;
      const seatKey = newSeatKey(keyring);
      const participant = takeSeat(draft, input, {
        id,
        voice,
        personApproves: requires(draft.room, "person") || (body.personApproves ?? voice !== "agent"),
        tokenHash: participantToken ? keyring.hash(participantToken) : null,
        ...seatKey,
        ...body.key,
        agentKeyHash: voice === "agent" ? seatKey.seatKeyHash : null,
        ...(await holderColumnsOf(tx, account)),
        accountId: voice === "agent" ? null : lockingAccountOf(account),
      });
      await giveVoice?.({ tx, draft }, participant);
      return {
        participantId: participant.id,
        participantToken,
        seatUrl: seatUrlOf(keyring, origin, participant),
        participant: participantViewOf(presence, participant),
        room: roomViewOf(presence, { ...access, room: draft.room }),
        since: 0,
        viewerUrl: linksTo(origin, access).viewerUrl,
      } as const;
    });
  });
}
