import { handOverInvite, linkRoomInvite, MEMBERS_ONLY, seatedRoomInvite } from "../invites/invites";
import type { Access } from "./access/access";
import { rulesOf } from "./admission";
import type { RoomState } from "./room-state";
import { fixedRulesOf, shownIdOf } from "./room-view";
import type { RoomLinks } from "./room.types";
import { ruleSentencesOf } from "./rule-sentences";

/** Adds the room's rules to an invite. */
export function withRules(room: RoomState, invite: string): string {
  const sentences = ruleSentencesOf(fixedRulesOf(room));
  return sentences.length > 0 ? `${invite}\n\nThis room's rules: ${sentences.join(" ")}` : invite;
}

export function inviteTo(origin: string, room: RoomState): string {
  const invite = rulesOf(room).hasSeats
    ? seatedRoomInvite(`${origin}/api/v1/rooms/${room.id}`, room.passwordHash !== null)
    : linkRoomInvite(`${origin}/${room.id}`);
  return withRules(room, room.membersOnly ? `${MEMBERS_ONLY}\n${invite}` : invite);
}

export function linksTo(origin: string, access: Access): RoomLinks {
  return {
    viewerUrl: `${origin}/${shownIdOf(access)}`,
    watchUrl: `${origin}/${access.room.watchId}`,
    invite: access.watching || access.room.linksRevokedAt ? null : inviteTo(origin, access.room),
  };
}

/** An organization's room has no manage token. A member's sign-in or an access token opens it. */
export function manageUrlOf(origin: string, roomId: string, manageToken: string | null): string {
  return manageToken ? `${origin}/manage/${roomId}/${manageToken}` : `${origin}/${roomId}/manage`;
}

/** What to paste to the agent that a seat is handed to. */
export function handOverTo(origin: string, room: RoomState, token: string): string {
  return withRules(room, handOverInvite(`${origin}/api/v1/rooms/${room.id}`, token));
}
