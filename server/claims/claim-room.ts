import type { Account } from "../accounts/authenticate";
import { guestHashOf } from "../accounts/guest-cookie";
import { recordAudit } from "../accounts/organizations/audit";
import { requireAccount, requireScope } from "../accounts/organizations/permissions";
import { setMembersOnly } from "../owner/room-access";
import type { Claim } from "../platform/database/generated/client";
import { Refusal } from "../platform/refusal";
import { once, voidReceipts, type RetryKey } from "../platform/retries";
import { setWindow } from "../retention/window";
import { accessRoom, plainAccess, visitorOf, type Visitor } from "../room/access/access";
import { findRoom, missingRoom } from "../room/access/open-room";
import { reviseRoom, type Change } from "../room/changes/change-room";
import { roomDefaultsOf } from "../room/changes/room-defaults";
import { manageUrlOf } from "../room/links";
import type { RoomState } from "../room/room-state";
import type { Context } from "../room/trpc";
import { disableEndpoints } from "../webhooks/disable-endpoints";
import type { ClaimedRoom, ClaimInput } from "./claim.types";

type Request = Pick<Claim, "keyHash" | "userId" | "revokeLinks"> & { organizationId: string };

function refuseWithoutControl(context: Context, room: RoomState, { manageTokenHash }: Visitor): void {
  if (room.organizationId) throw new Refusal("already_claimed", "An organization owns this room already.");
  if (manageTokenHash === room.manageTokenHash || guestHashOf(context) === room.guestHash) return;
  if (context.isForeign) throw new Refusal("foreign_origin", "Another site's page may not claim a room by cookie.");
  throw new Refusal("control_required", "Neither the manage token nor the guest cookie shows that this room is yours.");
}

async function transfer(
  change: Change<"manage">,
  actor: Account,
  { organizationId, ...request }: Request,
): Promise<Claim> {
  const { tx, draft } = change;
  const { id: roomId, lastActivityAt } = draft.room;
  draft.update({ organizationId, manageTokenHash: null, guestHash: null, activeAt: lastActivityAt, unsearched: true });
  draft.update({ makerId: actor.userId });
  const { windowDays, membersOnly } = await roomDefaultsOf(tx, organizationId);
  if (request.revokeLinks) draft.update({ linksRevokedAt: draft.now, lobbyAt: null, getPostTokenHash: null });
  // Before the claim the owner was a guest too, so the owner's webhooks are disabled as well.
  if (request.revokeLinks) await disableEndpoints(tx, { roomId });
  else if (membersOnly) await disableEndpoints(tx, { roomId, seatId: null });
  await tx.webhookEndpoint.updateMany({ where: { roomId, byOwner: true }, data: { makerId: actor.userId } });
  await voidReceipts(tx, { roomId });
  const detail = request.revokeLinks ? "links revoked" : "links kept";
  await recordAudit(tx, { organizationId, actor, action: "room.claimed", detail, roomId });
  if (membersOnly && !request.revokeLinks) await setMembersOnly(change, actor, true);
  if (windowDays !== undefined) await setWindow(change, windowDays);
  return tx.claim.create({ data: { ...request, roomId, claimedAt: draft.now } });
}

/** Moves a guest's room to an organization, under the room's lock, so that of two racing claims one wins. */
export async function claimRoom(context: Context, input: ClaimInput): Promise<ClaimedRoom> {
  const { services, origin } = context;
  const account = requireAccount(context.account);
  const organizationId = input.organizationId ?? account.memberships[0]?.organizationId ?? "";
  requireScope(account, organizationId, "msg:claim");
  const { revokeLinks } = input;
  const request = {
    organizationId,
    revokeLinks,
    userId: account.userId,
    keyHash: services.keyring.hash(input.idempotencyKey),
  };
  const visitor = visitorOf(context, input);
  const stranger = { ...visitor, account: null, manageTokenHash: null };

  const { id } = await findRoom(services, stranger, "known");
  const done = await reviseRoom(services, id, (draft, tx) => {
    // The claimant needs no link, but the room must exist and be named by its own id, not its watch id.
    accessRoom({ ...draft.base, linksRevokedAt: null, membersOnly: false }, stranger, "join");
    const key: RetryKey<Claim, Claim> = {
      find: () => tx.claim.findUnique({ where: { roomId: id, keyHash: request.keyHash } }),
      isSameRequest: (earlier) =>
        earlier.userId === account.userId &&
        draft.base.organizationId === organizationId &&
        earlier.revokeLinks === revokeLinks,
      replay: (earlier) => earlier,
    };
    return once(key, () => {
      refuseWithoutControl(context, draft.base, visitor);
      return transfer({ tx, draft, access: { ...plainAccess(draft.base), member: account } }, account, request);
    });
  });
  if (!done) throw await missingRoom(services, stranger);
  const claimedAt = done.result.claimedAt.toISOString();
  return { roomId: id, organizationId, claimedAt, revokeLinks, manageUrl: manageUrlOf(origin, id, null) };
}
