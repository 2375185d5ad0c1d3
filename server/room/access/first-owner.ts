import type { Account } from "../../accounts/authenticate";
import { guestTokenOf } from "../../accounts/guest-cookie";
import { requireScope } from "../../accounts/organizations/permissions";
import { refuseGuest } from "../../accounts/private-server";
import { newToken } from "../../platform/secrets/tokens";
import { roomDefaultsOf } from "../changes/room-defaults";
import type { Room } from "../room-state";
import type { Context } from "../trpc";

export interface FirstOwner {
  columns: Pick<Room, "organizationId" | "manageTokenHash" | "guestHash" | "makerId" | "membersOnly">;
  member: Account | null;
  /** The organization's default, if it has one. */
  windowDays: number | null | undefined;
  manageToken: string | null;
  guestToken: string | null;
}

/** A room made by a member belongs at once to the organization that they work in. Any other belongs to a guest. */
export async function firstOwnerOf(context: Context): Promise<FirstOwner> {
  refuseGuest(context, "opening a room");
  const { account, services } = context;
  const organizationId = account?.memberships[0]?.organizationId;
  if (account && organizationId) {
    requireScope(account, organizationId, "msg:write");
    const { windowDays, membersOnly } = await roomDefaultsOf(services.db.prisma, organizationId);
    const columns = { organizationId, manageTokenHash: null, guestHash: null, makerId: account.userId, membersOnly };
    return { columns, member: account, windowDays, manageToken: null, guestToken: null };
  }
  const [manageToken, guestToken] = [newToken("manage"), guestTokenOf(context) ?? newToken("guest")];
  const { keyring } = services;
  const columns = {
    organizationId: null,
    manageTokenHash: keyring.hash(manageToken),
    guestHash: keyring.hash(guestToken),
    makerId: null,
    membersOnly: false,
  };
  return { columns, member: null, windowDays: undefined, manageToken, guestToken };
}
