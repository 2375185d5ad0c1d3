import type { Transaction } from "../platform/database/database";
import type { Approval } from "../platform/database/generated/client";
import { shutOutBy } from "../room/access/shut-out";
import type { Edit } from "../room/changes/change-room";
import type { Cause } from "../room/log/line-events";
import { seatWithId, type RoomState } from "../room/room-state";
import type { CommitHook } from "../room/services";
import { approvalBy } from "./parties";
import { currentFacts, type VersionFacts } from "./versions";
import { removeApproval } from "./withdrawals";

// An approval lapses when the party who gave it loses access, because that party could no longer withdraw it.

/** Withdraws the open approval of each party that a change shuts out. */
export const lapsedApprovalsHook: CommitHook = {
  concerns: (draft) => draft.room.documentVersion > 0 && !draft.base.closedAt && shutOutBy(draft).length > 0,
  async run(tx, draft) {
    const current = await currentFacts(tx, draft.room);
    if (!current || current.agreedAt) return;
    for (const { seat, cause } of shutOutBy(draft))
      if (approvalBy(current, seat)) await removeApproval({ tx, draft }, seat, current, cause);
  },
};

async function causeOfLapse(db: Transaction, room: RoomState, approval: Approval): Promise<Cause | undefined> {
  const { organizationId, linksRevokedAt } = room;
  const { nameKey, tokenIsReissued, userId } = seatWithId(room, approval.participantId);
  if (nameKey === null) return "removed";
  if (tokenIsReissued && approval.credential === "participant_token") return "token_reissued";
  if (linksRevokedAt && approval.createdAt < linksRevokedAt) return "shut_out";
  const isFormerMember =
    userId && organizationId && !(await db.membership.count({ where: { organizationId, userId } }));
  return isFormerMember ? "shut_out" : undefined;
}

/**
 * Withdraws the lapsed approvals that the hook above did not see, and returns the version without them. A member can
 * leave the organization with no change to the room, and earlier releases had no such hook.
 */
export async function withoutLapsedApprovals(edit: Edit, facts: VersionFacts): Promise<VersionFacts> {
  const { room } = edit.draft;
  const approvals: Approval[] = [];
  for (const approval of facts.approvals) {
    const cause = await causeOfLapse(edit.tx, room, approval);
    if (cause) await removeApproval(edit, seatWithId(room, approval.participantId), facts, cause);
    else approvals.push(approval);
  }
  return { ...facts, approvals };
}
