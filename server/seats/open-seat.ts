import { cornerAfter, cornerLineViewOf } from "../agents/corner";
import { findMandate } from "../agents/mandates";
import { remoteStateOf } from "../agents/remote/remote-state";
import type { VoiceState } from "../agents/voices";
import { markKnown } from "../documents/known-versions";
import { sharedViewOf } from "../news/watch-room";
import type { Transaction } from "../platform/database/database";
import type { CornerLine } from "../platform/database/generated/client";
import { isStandIn, visitorOf, type Access, type Visitor } from "../room/access/access";
import { openRoom, readWithRoom } from "../room/access/open-room";
import { linkIsAgents } from "../room/access/seat-keys";
import { rulesOf } from "../room/admission";
import type { Participant } from "../room/room-state";
import { participantViewOf, roomViewOf } from "../room/room-view";
import { takesHostedTurns } from "../room/room.types";
import type { Uses } from "../room/services";
import type { Context } from "../room/trpc";
import { signingPeopleFor } from "../signers/signing-people";
import { seatDocumentOf, type SeatDocument } from "./seat-document";
import { seatNotFound, seatOfKey } from "./seat-link";
import type { LookInput, OpenSeatInput } from "./seat.inputs";
import type { HostedState, SeatPage, SeatState } from "./seat.types";
import { sponsorOf } from "./sponsors";

/** In an app's room `voices` holds both sides', because either one being stuck or slow holds up the other. */
async function hostedStateOf(
  services: Uses<"config" | "db" | "keyring">,
  voices: VoiceState[],
  voice: VoiceState,
): Promise<HostedState> {
  const sponsor = await sponsorOf(services, voice);
  const [stuck, calling] = [voices.find(({ stuckReason }) => stuckReason), voices.find(({ dueAt }) => dueAt)];
  const needsBudget = ({ bargains, remoteState }: VoiceState): boolean => !bargains && remoteState === null;
  const canResume = !sponsor?.spentBudget || !needsBudget(stuck ?? voice);
  const budgetWasRaised = stuck?.stuckReason === "token_budget" && canResume;
  return {
    model: sponsor?.model && !voice.remoteState ? { name: sponsor.model.name, appName: sponsor.appName } : null,
    bargains: voice.bargains,
    turnsLeft: Math.max(0, voice.turnLimit - voice.turns),
    call: calling?.callAt ? { at: calling.callAt.toISOString(), lastFailure: calling.lastFailure } : null,
    stuck: stuck?.stuckReason
      ? {
          reason: stuck.stuckReason,
          detail: budgetWasRaised ? "There is a budget again." : (stuck.stuckDetail ?? ""),
          canResume,
        }
      : null,
  };
}

interface SeatRows {
  access: Access;
  seat: Participant;
  voices: VoiceState[];
  openQuestions: CornerLine[];
  document: SeatDocument;
}

/** The rows that must be read at the same moment as the room. `seatStateOf` adds the rest after the transaction. */
export async function readSeatRows({ keyring }: Uses<"keyring">, access: Access, tx: Transaction): Promise<SeatRows> {
  const { room, participant: seat } = access;
  if (!seat || !access.isPerson) throw seatNotFound();
  const voices = await tx.hostedVoice.findMany({
    where: rulesOf(room).belongsToApp ? { roomId: room.id } : { seatId: seat.id },
    omit: { encryptedBrief: true },
  });
  const document = await seatDocumentOf(tx, room, seat, await findMandate(keyring, tx, seat.id));
  const openQuestions = await tx.cornerLine.findMany({
    where: { roomId: room.id, seatId: seat.id, asks: { not: null } },
  });
  return { access, seat, voices, openQuestions, document };
}

function questionsOf(open: CornerLine[]): Pick<SeatState, "question" | "approvalRequest"> {
  const questions = open.flatMap(({ asks, ...line }) =>
    asks && asks !== "approval" ? { ...cornerLineViewOf({ asks, ...line }), asks } : [],
  );
  const request = open.find(({ asks }) => asks === "approval");
  return {
    question: questions[0] ?? null,
    approvalRequest: request
      ? { seq: request.seq, version: request.version ?? 0, reason: request.reason ?? request.text }
      : null,
  };
}

export async function seatStateOf(
  { services, origin }: Context,
  rows: SeatRows,
  cornerSince: number,
): Promise<SeatState> {
  const { access, seat, voices, openQuestions, document } = rows;
  const { room } = access;
  const isAppRoom = rulesOf(room).belongsToApp;
  const own = voices.find(({ seatId }) => seatId === seat.id);
  return {
    seat: participantViewOf(services.presence, seat),
    inviteUrl: sharedViewOf(services.presence, access).view.joinable && !isAppRoom ? `${origin}/${room.id}` : null,
    isAppRoom,
    isStandIn: isStandIn(access),
    linkIsAgents: linkIsAgents(seat),
    passkeyId: seat.passkeyId,
    whoSigns: signingPeopleFor(room, seat),
    hasAccountLock: seat.accountId !== null,
    ...questionsOf(openQuestions),
    ...document,
    hosted: own && takesHostedTurns(seat.voice) ? await hostedStateOf(services, voices, own) : null,
    hasBrief: own?.remoteState === null,
    remoteHost: (own && remoteStateOf(own)?.host) ?? null,
    corner: await cornerAfter(services.db, seat, cornerSince),
  };
}

export async function readSeat(
  context: Context,
  visitor: Visitor,
  cornerSince: number,
): Promise<{ access: Access; state: SeatState }> {
  const { services } = context;
  const rows = await readWithRoom(services, visitor, (access, tx) => readSeatRows(services, access, tx));
  return { access: rows.access, state: await seatStateOf(context, rows, cornerSince) };
}

/** The holder of a seat's key, as a visitor to that seat's room. */
export async function seatVisitorOf(context: Context, token = context.token): Promise<Visitor> {
  if (!token) throw seatNotFound();
  const { roomId } = await seatOfKey(context.services, token);
  return visitorOf({ ...context, token }, { roomId });
}

export async function openSeat(context: Context, { key, cornerSince }: OpenSeatInput): Promise<SeatPage> {
  const { access, state } = await readSeat(context, await seatVisitorOf(context, key), cornerSince);
  return { ...state, room: roomViewOf(context.services.presence, access) };
}

/** Notes that the person has scrolled to the end of a version. Only opening the page, as a link preview does, is not enough. */
export async function lookAtVersion(context: Context, { version, ...ref }: LookInput): Promise<void> {
  const { room, participant } = await openRoom(context.services, visitorOf(context, ref), "changeLink");
  if (version <= room.documentVersion) await markKnown(context.services.db.prisma, participant, version);
}
