import { randomUUID } from "node:crypto";
import { recordAudit, type Actor } from "../accounts/organizations/audit";
import { Refusal } from "../platform/refusal";
import { refuseIfLinksRevoked } from "../room/access/openness";
import type { Change, Edit } from "../room/changes/change-room";
import { disableEndpoints } from "../webhooks/disable-endpoints";

/** Only an organization keeps an audit log. */
export async function auditRoom(
  { tx, draft }: Edit,
  actor: Actor | null,
  action: string,
  detail?: string,
): Promise<void> {
  const { id: roomId, organizationId } = draft.room;
  if (organizationId && actor)
    await recordAudit(tx, { organizationId, actor, action: `room.${action}`, detail, roomId });
}

/** The commit wakes every reader, and those who have only a link are then refused. */
export async function setMembersOnly(edit: Edit, actor: Actor | null, membersOnly: boolean): Promise<void> {
  const { tx, draft } = edit;
  if (!draft.room.organizationId) {
    throw new Refusal("organization_required", "Only an organization's room has members.");
  }
  if (!membersOnly) refuseIfLinksRevoked(draft.room);
  if (membersOnly === draft.room.membersOnly) return;
  draft.update({ membersOnly });
  if (membersOnly) {
    draft.update({ lobbyAt: null });
    // Anyone with the link could have made these webhooks, and would keep reading the room through them.
    await disableEndpoints(tx, { roomId: draft.room.id, byOwner: false, seatId: null });
  }
  await auditRoom(edit, actor, membersOnly ? "members_only" : "opened");
}

export async function replaceWatchLink(change: Change<"manage">): Promise<void> {
  const { draft, access } = change;
  const { firstWatchId, watchId } = draft.room;
  draft.update({ watchId: randomUUID(), firstWatchId: firstWatchId ?? watchId });
  await auditRoom(change, access.member, "watch_link_replaced");
}
