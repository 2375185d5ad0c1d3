import { createHash } from "node:crypto";
import { cornerAfter, cornerLineViewOf } from "../agents/corner";
import { mandateOf } from "../agents/mandates";
import type { VoiceState } from "../agents/voices";
import { correctLines, recentlyCorrected } from "../coordination/corrected-lines";
import { markKnown } from "../documents/known-versions";
import type { Transaction } from "../platform/database/database";
import type { CornerLine } from "../platform/database/generated/client";
import { PAGE_BYTES } from "../platform/page-budget";
import { isRefusal } from "../platform/refusal";
import type { Keyring } from "../platform/secrets/keyring";
import { isStandIn, visitorOf, type Access } from "../room/access/access";
import { openRoom, readWithRoom } from "../room/access/open-room";
import { linkIsAgents } from "../room/access/seat-keys";
import { rulesOf } from "../room/admission";
import { LIMITS } from "../room/limits";
import { followRoom } from "../room/live/follow-room";
import { messageViewOf } from "../room/log/line";
import { readLines } from "../room/log/read-lines";
import type { Participant } from "../room/room-state";
import { participantViewOf, roomViewOf } from "../room/room-view";
import type { Uses } from "../room/services";
import type { Context } from "../room/trpc";
import { seatDocumentOf, type SeatDocument } from "./seat-document";
import { seatNotFound, seatOfKey } from "./seat-link";
import type { LookInput, OpenSeatInput } from "./seat.inputs";
import type { HostedState, SeatPage, SeatState } from "./seat.types";
import { sponsorOf } from "./sponsors";

type Viewing = Uses<"config" | "db" | "keyring" | "presence">;

async function hostedStateOf(services: Viewing, team: VoiceState[], voice: VoiceState): Promise<HostedState> {
  const sponsor = await sponsorOf(services, voice);
  const [stuck, calling] = [team.find(({ stuckReason }) => stuckReason), team.find(({ dueAt }) => dueAt)];
  const canResume = !sponsor?.spentBudget || voice.encryptedMandate !== null;
  const isRaised = stuck?.stuckReason === "token_budget" && canResume;
  return {
    model: sponsor?.model ? { name: sponsor.model.name, appName: sponsor.appName } : null,
    mandate: mandateOf(services.keyring, voice),
    turnsLeft: Math.max(0, voice.turnLimit - voice.turns),
    call: calling?.callAt ? { at: calling.callAt.toISOString(), lastFailure: calling.lastFailure } : null,
    stuck: stuck?.stuckReason
      ? {
          reason: stuck.stuckReason,
          detail: isRaised ? "There is a budget again." : (stuck.stuckDetail ?? ""),
          canResume,
        }
      : null,
  };
}

interface SeatRows {
  access: Access;
  seat: Participant;
  voices: VoiceState[];
  open: CornerLine[];
  document: SeatDocument;
}

async function rowsOf(keyring: Keyring, access: Access, tx: Transaction): Promise<SeatRows> {
  const { room, participant: seat } = access;
  if (!seat || !access.isPerson) throw seatNotFound();
  const voices = await tx.hostedVoice.findMany({
    where: rulesOf(room).belongsToApp ? { roomId: room.id } : { seatId: seat.id },
    omit: { encryptedBrief: true },
  });
  // A person who has taken the seat back is still told of the limits that they gave.
  const own = voices.find(({ seatId }) => seatId === seat.id);
  const document = await seatDocumentOf(tx, room, seat, own ? mandateOf(keyring, own) : null);
  const open = await tx.cornerLine.findMany({ where: { roomId: room.id, seatId: seat.id, asks: { not: null } } });
  return { access, seat, voices, open, document };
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

async function stateOf(services: Viewing, origin: string, rows: SeatRows): Promise<SeatState> {
  const { access, seat, voices, open, document } = rows;
  const { room } = access;
  const isAppRoom = rulesOf(room).belongsToApp;
  const own = voices.find(({ seatId }) => seatId === seat.id);
  const view = roomViewOf(services.presence, access);
  return {
    room: view,
    seat: participantViewOf(services.presence, seat),
    inviteUrl: view.joinable && !isAppRoom ? `${origin}/${room.id}` : null,
    isAppRoom,
    isStandIn: isStandIn(access),
    linkIsAgents: linkIsAgents(seat),
    ...questionsOf(open),
    ...document,
    hosted: own && seat.voice === "hosted" ? await hostedStateOf(services, voices, own) : null,
    hasBrief: own !== undefined,
  };
}

/** Of what this seat may see. The room's own version would betray what goes on in other corners. */
function stampOf(state: SeatState): string {
  const json = JSON.stringify(state, (key, value: unknown) => (key === "lastSeenAt" ? undefined : value));
  return createHash("sha256").update(json).digest("base64url");
}

/** The page of the seat that the caller's token names in this room. */
export async function followSeat(
  context: Context,
  roomId: string,
  input: OpenSeatInput,
  signal?: AbortSignal,
): Promise<SeatPage> {
  const { services, origin } = context;
  const visitor = visitorOf(context, { roomId });

  async function readPage(): Promise<SeatPage> {
    const rows = await readWithRoom(services, visitor, (access, tx) => rowsOf(services.keyring, access, tx));
    const { access, seat } = rows;
    // Only a page that is in view waits.
    if (seat.voice === "person" && input.wait > 0)
      services.presence.shown(seat, Math.min(input.since, access.room.latestSeq));
    const state = await stateOf(services, origin, rows);
    const stored = await readLines(services.db, access.room, {
      after: input.since,
      limit: LIMITS.pageLines,
      maxBytes: PAGE_BYTES,
    });
    const lines = (await correctLines(services.db, access, stored)).map(messageViewOf);
    const corrected = await recentlyCorrected(services.db, access);
    const corner = await cornerAfter(services.db, seat, input.cornerSince);
    return { ...state, stamp: stampOf(state), lines, corrected, corner };
  }
  const isNews = ({ stamp, lines, corner }: SeatPage): boolean =>
    stamp !== input.stamp || lines.length + corner.length > 0;

  let page = await readPage();
  if (isNews(page) || input.wait === 0) return page;
  const until = Date.now() + input.wait * 1000;
  // eslint-disable-next-line @typescript-eslint/no-unused-vars -- a change only says when to look again
  for await (const _change of followRoom(services, { visitor, roomId, after: Infinity, until, signal })) {
    page = await readPage();
    if (isNews(page)) break;
  }
  return page;
}

/** The seat whose page's key the caller holds, at once or, given a `stamp`, as soon as anything is different. */
export async function openSeat(context: Context, input: OpenSeatInput, signal?: AbortSignal): Promise<SeatPage> {
  const token = input.key ?? context.token;
  if (!token) throw seatNotFound();
  const { roomId } = await seatOfKey(context.services, token);
  try {
    return await followSeat({ ...context, token }, roomId, input, signal);
  } catch (error) {
    // The link may have been swapped during the wait, which the room cannot tell from a key that it never had.
    if (isRefusal(error, "seat_not_found", "members_only")) await seatOfKey(context.services, token);
    throw error;
  }
}

/** The page says so once its reader has got to the end of a version. Opening it, as a link preview does, is no look. */
export async function lookAtVersion(context: Context, { version, ...ref }: LookInput): Promise<void> {
  const { room, participant } = await openRoom(context.services, visitorOf(context, ref), "changeLink");
  if (version <= room.documentVersion) await markKnown(context.services.db.prisma, participant, version);
}
