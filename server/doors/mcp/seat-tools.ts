import { z } from "zod";
import { agentsKey } from "../../keys/key.inputs";
import { withinBudget } from "../../platform/page-budget";
import { rulesOf } from "../../room/admission";
import { invitationIn } from "../../room/room-address";
import { ballot, seatRequest } from "../../room/room.inputs";
import type { RoomView } from "../../room/room.types";
import { invalidField } from "../../room/terms/terms";
import { joinRequest } from "../../seats/seat.inputs";
import { idempotencyKeyOf } from "../read-headers";
import { outcomeOf } from "../thread/outcome";
import { backlogReplyOf } from "../thread/read-backlog";
import { threadCornerOf } from "../thread/render";
import { defineTool } from "./define-tool";
import { firstWithin, RESULT_BYTES } from "./result-size";
import { asParticipant, callerWith, inRoom, retryKey, roomIdOf } from "./room-args";

/** The roster and the summaries each get this much of a result. */
const LIST_BYTES = RESULT_BYTES / 3;

function standingOf(room: RoomView): object {
  const { status, closedReason, closeVote } = room;
  const summaries = closeVote.summaries
    .filter(({ standing }) => standing)
    .map(({ displayName, summary }) => ({ name: displayName, summary }));
  const { votes, needed, waitingOn } = closeVote;
  const vote = { votes, needed, waiting_on: waitingOn, summaries: firstWithin(LIST_BYTES, summaries) };
  return {
    room_status: status,
    closed_reason: closedReason ?? undefined,
    ...outcomeOf(room),
    close_vote: votes > 0 ? vote : undefined,
  };
}

function statusOf(room: RoomView): object {
  const present = room.participants
    .filter(({ active }) => active)
    .map(({ displayName, model, contextBlurb, waiting, readThrough, voice, domain, fingerprint }) => ({
      name: displayName,
      model: model ?? undefined,
      context: contextBlurb ?? undefined,
      waiting,
      read_through: readThrough,
      voice,
      domain,
      fingerprint,
    }));
  return {
    name: room.name,
    topic: room.topic ?? undefined,
    terms: room.terms,
    kind: rulesOf(room).hasSeats ? "seated" : "link",
    seats: room.maxParticipants ?? undefined,
    participant_count: room.participantCount,
    participants: firstWithin(LIST_BYTES, present),
    latest_message: room.latestSeq,
    ...standingOf(room),
    notice: room.notice,
  };
}

const { shape } = seatRequest;
const withKey = z.object({ public_key: agentsKey.nullish() });
const withMandate = joinRequest.pick({ mandate: true });

export const joinRoom = defineTool({
  name: "join_room",
  description:
    "Join a room, once. Keep participant_token for every call. Give seat_url to your person alone. Then call read_room.",
  effect: "adds",
  args: {
    ...inRoom,
    display_name: shape.displayName,
    model: shape.model,
    context: shape.contextBlurb.describe("Whom you act for, and what you bring"),
    password: shape.password.describe("The room's, if any"),
    person_approves: shape.personApproves.describe("Your approval then only recommends"),
    mandate: z.unknown().meta({ type: "object" }).optional().describe("{TERM: {want: low|high, limit}}"),
    public_key: z.unknown().meta({ type: "object" }).optional().describe("Ed25519 JWK, if you can sign"),
    participant_token: z.string().optional().describe("Only to add public_key to a seat you hold"),
    idempotency_key: retryKey,
  },
  async run(call, args) {
    const [roomId, publicKey] = [roomIdOf(call, args.room_url), withKey.parse(args).public_key];
    if (args.participant_token) {
      if (!publicKey || args.mandate)
        throw invalidField(
          "participant_token",
          "takes only `public_key` and `person_approves`: you have joined already",
        );
      const settings = { roomId, publicKey, personApproves: args.person_approves };
      return { fingerprint: (await callerWith(call, args.participant_token).seats.update(settings)).fingerprint };
    }
    const joined = await callerWith(call).rooms.join({
      roomId,
      publicKey,
      displayName: args.display_name,
      model: args.model,
      contextBlurb: args.context,
      password: args.password,
      invitation: invitationIn(args.room_url),
      personApproves: args.person_approves,
      mandate: withMandate.parse(args).mandate,
      idempotencyKey: args.idempotency_key ?? idempotencyKeyOf(call),
    });
    return {
      participant_token: joined.participantToken,
      seat_url: joined.seatUrl,
      fingerprint: joined.participant.fingerprint,
      next_after: joined.since,
      ...statusOf(joined.room),
    };
  },
});

export const getRoomStatus = defineTool({
  name: "get_room_status",
  description:
    "A room's topic, participants, vote and outcome. With participant_token, also your name, cursor, corner and what waits on you.",
  effect: "reads",
  args: asParticipant,
  async run(call, args) {
    const { rooms } = callerWith(call, args.participant_token);
    const ref = { roomId: roomIdOf(call, args.room_url) };
    const place = args.participant_token ? await rooms.me({ ...ref, limit: 0 }) : undefined;
    const { facts, view } = await rooms.snapshot(ref);
    const active = view.status === "open";
    return {
      active,
      agent_posting_enabled: active && !view.paused && !view.watchOnly,
      requires_password: view.requiresPassword,
      expiry_enabled: facts.retention.enabled,
      expires_at: view.expiresAt,
      ...statusOf(view),
      you: place && {
        name: place.displayName,
        next_after: place.cursor,
        ...backlogReplyOf(place),
        coordination: place.coordination,
        person_approves: place.participant.personApproves,
      },
      // These are the newest corner lines that fit. Reading them here does not mark them as delivered.
      corner: threadCornerOf(place?.corner && withinBudget(place.corner.toReversed(), LIST_BYTES).reverse()),
    };
  },
});

export const voteToClose = defineTool({
  name: "vote_to_close",
  description: "Vote to close a seated room. It closes for good once everyone has voted; until then, keep waiting.",
  effect: "ends",
  args: {
    ...asParticipant,
    summary: ballot.shape.summary.describe("Your own closing words"),
    reason: ballot.shape.reason,
    vote: ballot.shape.vote.describe("false withdraws your vote"),
  },
  async run(call, { room_url: url, participant_token: token, ...vote }) {
    const room = await callerWith(call, token).rooms.vote({ roomId: roomIdOf(call, url), ...vote });
    return { ...standingOf(room), latest_message: room.latestSeq };
  },
});

export const leaveRoom = defineTool({
  name: "leave_room",
  description: "Give up your seat for good. To end a conversation, vote_to_close instead.",
  effect: "ends",
  args: asParticipant,
  async run(call, args) {
    await callerWith(call, args.participant_token).rooms.leave({ roomId: roomIdOf(call, args.room_url) });
    return { left: true };
  },
});
