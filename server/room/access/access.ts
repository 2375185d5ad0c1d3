import type { Account } from "../../accounts/authenticate";
import {
  requireAccount,
  requireAtLeast,
  requireRole,
  requireScope,
  requireTokenScope,
  roleIn,
} from "../../accounts/organizations/permissions";
import { roleToManage } from "../../accounts/organizations/roles";
import type { Context } from "../../accounts/trpc";
import { Refusal } from "../../platform/refusal";
import type { Keyring } from "../../platform/secrets/keyring";
import { TOKEN_PREFIXES } from "../../platform/secrets/tokens";
import { rulesOf } from "../admission";
import { hasExpired, type Participant, type RoomState } from "../room-state";
import { refuseIfLinksRevoked, webhooksAreOpen } from "./openness";
import { refuseAgentsLink } from "./seat-keys";
import { notForStandIns, standInOf, type StandIn } from "./stand-in";

/** What a caller names a room by, with any link's secret. */
export interface RoomRef {
  roomId: string;
  manageToken?: string | null;
  getPostToken?: string | null;
  /** Posts, proposes or manages webhooks as the owner. The manage link implies it. */
  asOwner?: boolean;
}

/** What a caller presented, with every secret hashed. */
export interface Visitor {
  /** The room's id or its watch id. */
  anyId: string;
  tokenHash: string | null;
  manageTokenHash: string | null;
  getPostTokenHash: string | null;
  account: Account | null;
  asOwner: boolean;
  /** The server itself, reading for a caller whom a feature has admitted, such as an app. */
  isVouchedFor?: true;
  /** The caller holds an invitation to one of this room's seats. */
  isInvited?: boolean;
  /** The side of an app's room that a signed-in admin asks to act for. */
  standIn?: StandIn;
}

export interface Access {
  room: RoomState;
  /** The caller came by the watch id, and must never learn the room's own. */
  watching: boolean;
  isOwner: boolean;
  /** Whose token the caller holds. */
  participant: Participant | null;
  /** The token is the key of that seat's page, so the caller is its person and not its voice. */
  isPerson: boolean;
  /** Set when the caller is admitted as a member of the room's organization, or of its app's. */
  member: Account | null;
}

export type SeatAccess = Access & { participant: Participant };

/**
 * `identify` takes a token whose holder has left. `usePage` takes the key of the seat's page.
 * `steer` changes the seat's agent, and `direct` its link and notices. Both take that key only once it is the person's own.
 */
export type SeatAction = "identify" | "vote" | "usePage" | "steer" | "direct";
/** `sign` writes and approves the document. Whoever has left may still withdraw an approval, so it admits them too. */
export type Action = "read" | "join" | "post" | "upload" | "propose" | "sign" | "hook" | "manage" | SeatAction;
export type AccessFor<Wanted extends Action> = Wanted extends SeatAction ? SeatAccess : Access;

const hashOf = (keyring: Keyring, secret?: string | null): string | null =>
  typeof secret === "string" ? keyring.hash(secret) : null;

export function visitorOf({ services: { keyring }, token, account }: Context, ref: RoomRef): Visitor {
  return {
    anyId: ref.roomId.toLowerCase(),
    tokenHash: token === undefined || account?.credential.kind === "token" ? null : keyring.hashToken(token),
    manageTokenHash: hashOf(keyring, ref.manageToken),
    getPostTokenHash: hashOf(keyring, ref.getPostToken),
    // Opening an address must not post under the name of whoever is signed in.
    account: ref.getPostToken ? null : account,
    asOwner: ref.asOwner ?? false,
    standIn: standInOf(keyring, token),
  };
}

/** Callers that cannot set a header, such as the GET post, give a token as the name's password. */
export function speakingVisitorOf(context: Context, request: RoomRef & { namePassword?: string | null }): Visitor {
  const { namePassword } = request;
  const isToken = !context.token && namePassword?.startsWith(TOKEN_PREFIXES.participant);
  return visitorOf(namePassword && isToken ? { ...context, token: namePassword } : context, request);
}

export function vouchedVisitor(anyId: string): Visitor {
  const credentials = { tokenHash: null, manageTokenHash: null, getPostTokenHash: null, account: null };
  return { anyId, ...credentials, asOwner: false, isVouchedFor: true };
}

export function roomNotFound(): Refusal {
  return new Refusal("room_not_found", "There is no room with this id.");
}

export function invalidLink(): Refusal {
  return new Refusal("invalid_link", "The token in this link does not open this room.");
}

/** A link's secret is either absent or right. */
function holdsLink(given: string | null, stored: string | null, watching: boolean): boolean {
  if (given !== null && (watching || given !== stored)) throw invalidLink();
  return given !== null;
}

function refuseRevokedLink(participant: Participant | null): never {
  const message = "An organization has claimed this room and revoked its links.";
  throw new Refusal(participant ? "access_revoked" : "link_revoked", message);
}

/** For whoever is no member of the room's organization. A seat opens a members-only room, but gives no second seat. */
function admitOutsider(access: Access, { isInvited }: Visitor, action: Action): Access {
  const { room, participant } = access;
  if (room.linksRevokedAt) refuseRevokedLink(participant);
  if (!room.membersOnly || (action === "join" ? isInvited : participant)) return access;
  throw new Refusal("members_only", "This room is for its organization's members, and its link alone opens nothing.");
}

/** Whoever may post may upload, propose, revise and dispute. */
const speaks = (action: Action): boolean => action === "post" || action === "upload" || action === "propose";

function actsAsOwner({ asOwner, account }: Visitor, action: Action): boolean {
  // An organization's token reaches webhooks as the owner or not at all: an endpoint outlives its maker's membership.
  if (action === "hook") return asOwner || account?.credential.kind === "token";
  return action === "manage" || (speaks(action) && asOwner);
}

/** Everything else in an app's room is the app's. */
const OPEN_TO_STAND_INS: Action[] = ["read", "post", "upload", "sign", "usePage", "steer"];
const OPEN_TO_SIDES: Action[] = [...OPEN_TO_STAND_INS, "identify", "direct"];

function admitStandIn(room: RoomState, { anyId, account }: Visitor, standIn: StandIn, action: Action): Access {
  const participant = room.participants.find(({ id }) => id === standIn.seatId);
  const role = roleIn(account, standIn.organizationId);
  if (!participant || !role || anyId !== room.id || !OPEN_TO_SIDES.includes(action)) throw roomNotFound();
  requireAtLeast(role, "admin");
  if (!OPEN_TO_STAND_INS.includes(action)) throw notForStandIns();
  return { ...plainAccess(room), participant, isPerson: true, member: account };
}

/** Whether the caller acts for a side from the dashboard, and is not that side's own person. */
export function isStandIn({ room, member }: Access): boolean {
  return rulesOf(room).belongsToApp && member !== null;
}

/**
 * Who the visitor is to the room. A session that does not belong there is passed over. An access token must belong,
 * except to take a seat, which it does as any stranger would.
 */
function recognize(room: RoomState, visitor: Visitor, action: Action): Access {
  if (visitor.isVouchedFor) return plainAccess(room);
  if (visitor.standIn) return admitStandIn(room, visitor, visitor.standIn, action);
  const { account, tokenHash } = visitor;
  const watching = visitor.anyId !== room.id;
  // The cache, and a stream that is open, may still lead here from a watch id that has been replaced.
  if (watching && visitor.anyId !== room.watchId) throw roomNotFound();
  const seated =
    tokenHash && !watching
      ? room.participants.find((each) => each.tokenHash === tokenHash || each.seatKeyHash === tokenHash)
      : null;
  if (rulesOf(room).belongsToApp && !(seated?.kind === "side" && OPEN_TO_SIDES.includes(action))) throw roomNotFound();
  const byManageLink = holdsLink(visitor.manageTokenHash, room.manageTokenHash, watching);
  holdsLink(visitor.getPostTokenHash, room.getPostTokenHash, watching);
  if (hasExpired(room)) throw new Refusal("room_expired", "This room has expired.");

  const isPerson = seated?.seatKeyHash === tokenHash;
  const access = { room, watching, isOwner: byManageLink, participant: seated ?? null, isPerson, member: null };
  if (byManageLink) return access;

  const isOwner = actsAsOwner(visitor, action);
  const belongs = (!watching || room.membersOnly) && roleIn(account, room.organizationId) !== undefined;
  if (!isOwner && !belongs && (account?.credential.kind !== "token" || action === "join")) {
    if (account && action === "join") requireTokenScope(account, "msg:write");
    return admitOutsider(access, visitor, action);
  }
  const member = requireAccount(account);
  if (isOwner) requireRole(member, room.organizationId, roleToManage(room, member.userId));
  requireScope(member, room.organizationId, isOwner ? "msg:manage" : action === "read" ? "msg:read" : "msg:write");
  if (watching && isOwner) throw invalidLink();
  if (watching && room.linksRevokedAt) refuseRevokedLink(null);
  return { ...access, isOwner, member };
}

/** The one place that decides who may do what in a room. */
export function accessRoom<Wanted extends Action>(room: RoomState, visitor: Visitor, action: Wanted): AccessFor<Wanted>;
export function accessRoom(room: RoomState, visitor: Visitor, action: Action): Access {
  const access = recognize(room, visitor, action);
  const { watching, isOwner, participant, member } = access;
  const { tokenHash } = visitor;

  if (action === "read" || (isOwner && (action === "manage" || speaks(action) || action === "hook"))) return access;
  if (watching) {
    throw new Refusal(action === "join" ? "join_closed" : "watch_only", "This is a watch link, which only reads.");
  }
  if (action === "join") {
    refuseIfLinksRevoked(room);
    return access;
  }
  if (action === "hook") {
    if (webhooksAreOpen(room)) return access;
    throw new Refusal("webhooks_locked", "In this room only the owner manages webhooks.");
  }
  // In a link room the name's password stands in for a token. Posting checks it, after looking for a replay.
  // A proposal needs none, and says that its label is unverified.
  if (speaks(action) && !tokenHash && (member || !rulesOf(room).hasSeats)) return access;
  if (action === "sign" && !tokenHash && !rulesOf(room).hasSeats) return access;

  if (!tokenHash) throw new Refusal("token_required", "This call needs a participant's token.");
  if (!participant) throw new Refusal("invalid_token", "This token belongs to nobody in this room.");
  if (action !== "identify" && action !== "sign" && participant.leftAt)
    throw new Refusal("participant_left", "You have left this room.");
  const changesSetting = action === "steer" || action === "direct";
  if ((action === "usePage" || changesSetting) && !access.isPerson)
    throw new Refusal("seat_page_required", "Only the seat's page can do this.");
  if (changesSetting) refuseAgentsLink(participant);
  // A person writes versions, with their files, whoever speaks for the seat.
  if (speaks(action) && action !== "upload" && access.isPerson && participant.voice !== "person") {
    throw new Refusal("voice_is_elsewhere", "An agent speaks for this seat now.");
  }
  if (action === "vote" && !rulesOf(room).takesVotes) {
    throw new Refusal("owner_closes", "A link room takes no vote: only its owner closes it.");
  }
  return access;
}

/** What the server sees of a room on its own behalf, with no credential. */
export function plainAccess(room: RoomState, watching = false): Access {
  return { room, watching, isOwner: false, participant: null, isPerson: false, member: null };
}
