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
import { isLockedFor, locksOf, refuseIfLocked, unlockIn, type Unlock } from "./seat-locks";
import { notForStandIns, standInOf, type StandIn } from "./stand-in";

/** How a caller names a room: by an id, and by the secret from a manage link or a GET post link if it has one. */
export interface RoomRef {
  roomId: string;
  manageToken?: string | null;
  getPostToken?: string | null;
  /** The caller wants to post, propose or manage webhooks as the owner. The manage link implies this. */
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
  /** The server itself reads for a caller, such as an app, whose access a feature has already checked. */
  isServer?: true;
  /** The caller holds an invitation to one of this room's seats. */
  isInvited?: boolean;
  /** The side of an app's room that a signed-in admin asks to act for. */
  standIn?: StandIn;
  /** The lock of a seat that this browser has opened. */
  unlock?: Unlock;
}

export interface Access {
  room: RoomState;
  /** The caller came by the watch id, and must never learn the room's own. */
  watching: boolean;
  isOwner: boolean;
  /** The participant whose token the caller holds. */
  participant: Participant | null;
  /** The token is the key of that seat's page, so the caller is its person and not its voice. */
  isPerson: boolean;
  /** The caller has that key alone, and the seat has a lock. See seat-locks.ts. */
  isLocked: boolean;
  /** Set when the caller is admitted as a member of the room's organization, or of its app's. */
  member: Account | null;
}

export type SeatAccess = Access & { participant: Participant };

/**
 * The actions that need a seat. `identify` also admits a token whose holder has left. `usePage` needs the key of the
 * seat's page. `changeAgent` and `changeLink` (which covers notices too) need that key to be the person's own.
 */
export type SeatAction = "identify" | "vote" | "usePage" | "changeAgent" | "changeLink";
/** `useDocument` writes. `decide` approves or withdraws, and admits a locked seat's link, since that may withdraw. */
export type Action =
  | "read"
  | "join"
  | "post"
  | "upload"
  | "propose"
  | "useDocument"
  | "decide"
  | "manageWebhooks"
  | "manage"
  | SeatAction;
export type AccessFor<Wanted extends Action> = Wanted extends SeatAction ? SeatAccess : Access;

const hashOf = (keyring: Keyring, secret?: string | null): string | null =>
  typeof secret === "string" ? keyring.hash(secret) : null;

export function visitorOf({ services: { keyring }, token, unlockToken, account }: Context, ref: RoomRef): Visitor {
  return {
    anyId: ref.roomId.toLowerCase(),
    tokenHash: token === undefined || account?.credential.kind === "token" ? null : keyring.hashToken(token),
    manageTokenHash: hashOf(keyring, ref.manageToken),
    getPostTokenHash: hashOf(keyring, ref.getPostToken),
    // A GET post ignores the sign-in, so that opening a link cannot post under the name of whoever is signed in.
    account: ref.getPostToken ? null : account,
    asOwner: ref.asOwner ?? false,
    standIn: standInOf(keyring, token),
    unlock: unlockIn(keyring, unlockToken),
  };
}

/** Callers that cannot set a header, such as the GET post, give a token as the name's password. */
export function speakingVisitorOf(context: Context, request: RoomRef & { namePassword?: string | null }): Visitor {
  const { namePassword } = request;
  const isToken = !context.token && namePassword?.startsWith(TOKEN_PREFIXES.participant);
  return visitorOf(namePassword && isToken ? { ...context, token: namePassword } : context, request);
}

export function serverAsVisitor(anyId: string): Visitor {
  const credentials = { tokenHash: null, manageTokenHash: null, getPostTokenHash: null, account: null };
  return { anyId, ...credentials, asOwner: false, isServer: true };
}

export function roomNotFound(): Refusal {
  return new Refusal("room_not_found", "There is no room with this id.");
}

export function invalidLink(): Refusal {
  return new Refusal("invalid_link", "The token in this link does not open this room.");
}

/** Returns whether the caller gave a link's secret. A wrong secret is refused. */
function holdsLink(given: string | null, stored: string | null, watching: boolean): boolean {
  if (given !== null && (watching || given !== stored)) throw invalidLink();
  return given !== null;
}

function refuseRevokedLink(participant: Participant | null): never {
  const message = "An organization has claimed this room and revoked its links.";
  throw new Refusal(participant ? "access_revoked" : "link_revoked", message);
}

/** Admits a caller who is not in the room's organization. A seat opens a members-only room, but cannot join again. */
function admitOutsider(access: Access, { isInvited }: Visitor, action: Action): Access {
  const { room, participant } = access;
  if (room.linksRevokedAt) refuseRevokedLink(participant);
  if (!room.membersOnly || (action === "join" ? isInvited : participant)) return access;
  throw new Refusal("members_only", "This room is for its organization's members, and its link alone opens nothing.");
}

/** Posting, uploading and writing in the coordination record all need the same right. */
const needsRightToPost = (action: Action): boolean => action === "post" || action === "upload" || action === "propose";

function actsAsOwner({ asOwner, account }: Visitor, action: Action): boolean {
  // An access token manages webhooks only as the owner, because an endpoint outlives its maker's membership.
  if (action === "manageWebhooks") return asOwner || account?.credential.kind === "token";
  return action === "manage" || (needsRightToPost(action) && asOwner);
}

/** What a stand-in and a side may do in an app's room. Only the app may do anything else. */
const OPEN_TO_STAND_INS: Action[] = ["read", "post", "upload", "useDocument", "decide", "usePage", "changeAgent"];
const OPEN_TO_SIDES: Action[] = [...OPEN_TO_STAND_INS, "identify", "changeLink"];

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
 * Works out who the visitor is in this room. A sign-in from outside the room's organization is ignored. An access token
 * from outside is refused, except for taking a seat, which it does as any stranger would.
 */
function recognize(room: RoomState, visitor: Visitor, action: Action): Access {
  if (visitor.isServer) return plainAccess(room);
  if (visitor.standIn) return admitStandIn(room, visitor, visitor.standIn, action);
  const { account, tokenHash } = visitor;
  const watching = visitor.anyId !== room.id;
  // A replaced watch id can still lead here, through the cache or an open stream.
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
  const participant = seated ?? null;
  const isLocked = isPerson && participant !== null && isLockedFor(visitor, participant.id, locksOf(participant));
  const access = { room, watching, isOwner: byManageLink, participant, isPerson, isLocked, member: null };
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

  if (
    action === "read" ||
    (isOwner && (action === "manage" || needsRightToPost(action) || action === "manageWebhooks"))
  )
    return access;
  if (watching) {
    throw new Refusal(action === "join" ? "join_closed" : "watch_only", "This is a watch link, which only reads.");
  }
  if (action === "join") {
    refuseIfLinksRevoked(room);
    return access;
  }
  if (action === "manageWebhooks") {
    if (webhooksAreOpen(room)) return access;
    throw new Refusal("webhooks_locked", "In this room only the owner manages webhooks.");
  }
  // In a link room, a name's password takes the place of a token. Posting checks it, after looking for a retry. A
  // proposal needs no password, and is marked as unverified.
  if (needsRightToPost(action) && !tokenHash && (member || !rulesOf(room).hasSeats)) return access;
  const usesDocument = action === "useDocument" || action === "decide";
  if (usesDocument && !tokenHash && !rulesOf(room).hasSeats) return access;

  if (!tokenHash) throw new Refusal("token_required", "This call needs a participant's token.");
  if (!participant) throw new Refusal("invalid_token", "This token belongs to nobody in this room.");
  if (action !== "identify" && !usesDocument && participant.leftAt)
    throw new Refusal("participant_left", "You have left this room.");
  if (action !== "identify" && action !== "decide") refuseIfLocked(access);
  const changesSetting = action === "changeAgent" || action === "changeLink";
  if ((action === "usePage" || changesSetting) && !access.isPerson)
    throw new Refusal("seat_page_required", "Only the seat's page can do this.");
  if (changesSetting) refuseAgentsLink(participant);
  // A person may upload even while an agent speaks for the seat, because they may still write a version with files.
  if (needsRightToPost(action) && action !== "upload" && access.isPerson && participant.voice !== "person") {
    throw new Refusal("voice_is_elsewhere", "An agent speaks for this seat now.");
  }
  if (action === "vote" && !rulesOf(room).takesVotes) {
    throw new Refusal("owner_closes", "A link room takes no vote: only its owner closes it.");
  }
  return access;
}

/** What the server sees of a room on its own behalf, with no credential. */
export function plainAccess(room: RoomState, watching = false): Access {
  return { room, watching, isOwner: false, participant: null, isPerson: false, isLocked: false, member: null };
}
