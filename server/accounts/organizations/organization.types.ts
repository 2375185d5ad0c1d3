import type { Actor } from "./audit";
import type { Role } from "./roles";

export interface MyOrganization {
  organizationId: string;
  name: string;
  role: Role;
  windowDays: number | null;
  keepsRooms: boolean;
  membersOnly: boolean;
}

export interface MemberView {
  userId: string;
  name: string;
  email: string;
  role: Role;
  joinedAt: string;
  isYou: boolean;
}

export interface InvitationView {
  invitationId: string;
  role: Role;
  note: string | null;
  inviterName: string;
  expiresAt: string;
}

/** What the holder of an invitation's link learns before accepting it. */
export interface InvitationOffer {
  organizationId: string;
  organizationName: string;
  inviterName: string;
  role: Role;
  expiresAt: string;
}

export interface TokenView {
  tokenId: string;
  name: string;
  scopes: string[];
  holder: { name: string; role: Role; isYou: boolean };
  createdAt: string;
  expiresAt: string | null;
  isExpired: boolean;
  lastUsedAt: string | null;
}

export interface AuditEntryView {
  entryId: number;
  actor: Actor;
  action: string;
  detail: string | null;
  /** Null once the room is erased, which leaves only its mark. */
  room: { roomId: string; name: string } | null;
  roomMark: string | null;
  createdAt: string;
}

export interface AuditPage {
  entries: AuditEntryView[];
  nextCursor: number | null;
}
