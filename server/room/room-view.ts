import { colorAt } from "../platform/names";
import type { Access } from "./access/access";
import { shownTo } from "./access/watch-mask";
import { rulesOf } from "./admission";
import { LIMITS } from "./limits";
import { circlingNoticeFor } from "./log/circling";
import { endingNoticeFor, messagesLeftIn, noticeFor } from "./log/room-notice";
import { offersLeftIn } from "./offers";
import type { Presence } from "./participants/presence";
import { tallyOf } from "./participants/tally";
import { requirementsOf } from "./requirements";
import { expires, presentIn, statusOf, termsOf, type Participant, type Room, type RoomState } from "./room-state";
import type { FixedRules, ParticipantView, Retention, RoomFacts, RoomView } from "./room.types";

export function participantViewOf(presence: Presence, participant: Participant): ParticipantView {
  const { lastSeenAt, waitingUntil, cursor, shownSeq } = presence.of(participant);
  const active = participant.leftAt === null;
  return {
    participantId: participant.id,
    displayName: participant.name,
    model: participant.model,
    contextBlurb: participant.contextBlurb,
    color: colorAt(participant.position),
    joinedAt: participant.joinedAt.toISOString(),
    lastSeenAt: lastSeenAt.toISOString(),
    active,
    removed: participant.wasRemoved || undefined,
    waiting: active && waitingUntil !== null && waitingUntil.getTime() > Date.now(),
    readThrough: participant.voice === "agent" ? cursor : Math.max(cursor, shownSeq),
    voice: participant.voice,
    personApproves: participant.personApproves,
    domain: participant.domain ?? undefined,
    fingerprint: participant.keyFingerprint ?? undefined,
    member: participant.kind === "member" || undefined,
  };
}

export function shownIdOf({ room, watching }: Access): string {
  return watching ? room.watchId : room.id;
}

export function factsOf(access: Access): RoomFacts {
  const { room } = access;
  return {
    roomId: shownIdOf(access),
    admission: rulesOf(room).shownAs,
    watchOnly: access.watching,
    status: statusOf(room),
    latestSeq: room.latestSeq,
    agreedVersion: room.agreedVersion,
    eventCursor: room.eventCursor,
    publishedRevision: room.publishedRevision,
    createdAt: room.createdAt.toISOString(),
    retention: retentionOf(room),
    notice: endingNoticeFor(room),
  };
}

/** The rules that a room was made with, as replies have them. */
export function fixedRulesOf(room: Pick<Room, "requirements" | "deadline" | "maxOffers">): FixedRules {
  const { deadline, maxOffers } = room;
  return { require: requirementsOf(room), deadline: deadline?.toISOString(), maxOffers: maxOffers ?? undefined };
}

export function retentionOf(room: RoomState): Retention {
  return { enabled: expires(room), expiresAt: room.expiresAt.toISOString(), windowMs: room.ttlSeconds * 1000 };
}

/** A room may have thousands of names, and its view goes to every reader. So it lists the first ones, and every seat. */
function shownParticipantsOf(room: RoomState): Participant[] {
  const seated = rulesOf(room).hasSeats ? presentIn(room) : [];
  const first = room.participants.slice(0, LIMITS.shownParticipants);
  return [...first, ...seated.filter((seat) => !first.includes(seat))];
}

/** Every report of a room's outcome uses this. Only the document is ever agreed: closing words are their voter's own. */
export function outcomeOf(room: RoomState): Pick<RoomView, "agreedBy" | "agreedVersion" | "agreement" | "agreementBy"> {
  const { agreement, agreedBy, agreedVersion } = room;
  const closer = agreement === null ? undefined : tallyOf(room).summaries.findLast(({ standing }) => standing);
  return { agreedBy, agreedVersion: agreedVersion ?? undefined, agreement, agreementBy: closer?.displayName };
}

export function roomViewOf(presence: Presence, access: Access): RoomView {
  const { room, watching } = access;
  const [shown, notice] = [shownParticipantsOf(room), noticeFor(room)];
  return shownTo(access, {
    roomId: shownIdOf(access),
    admission: rulesOf(room).shownAs,
    watchOnly: watching,
    test: room.isTest || undefined,
    name: room.name,
    nameCorrected: room.nameCorrected || undefined,
    topic: room.topic,
    terms: termsOf(room).length > 0 ? termsOf(room) : undefined,
    ...fixedRulesOf(room),
    offersLeft: offersLeftIn(room),
    status: statusOf(room),
    paused: room.pausedAt !== null,
    listed: room.lobbyAt !== null,
    membersOnly: room.membersOnly || undefined,
    joinable: !room.sealedAt && !room.closedAt && !room.linksRevokedAt,
    maxParticipants: room.maxParticipants,
    participantCount: presentIn(room).length + (room.unloaded?.present ?? 0),
    requiresPassword: room.passwordHash !== null,
    messageCount: room.messageCount,
    maxMessages: room.maxMessages,
    messagesLeft: messagesLeftIn(room),
    latestSeq: room.latestSeq,
    coordinationCursor: room.eventCursor || undefined,
    createdAt: room.createdAt.toISOString(),
    lastActivityAt: room.lastActivityAt.toISOString(),
    expiresAt: expires(room) ? room.expiresAt.toISOString() : null,
    closedAt: room.closedAt?.toISOString() ?? null,
    closedReason: room.closedReason,
    ...outcomeOf(room),
    documentVersion: room.documentVersion || undefined,
    moreParticipants: room.participants.length - shown.length + (room.unloaded?.all ?? 0) || undefined,
    participants: shown.map((participant) => participantViewOf(presence, participant)),
    closeVote: tallyOf(room),
    circling: notice && circlingNoticeFor(room) ? true : undefined,
    notice,
  });
}
