import { createHash } from "node:crypto";
import { cornerAfter, cornerLineViewOf } from "../agents/corner";
import { mandateOf } from "../agents/mandates";
import type { Voice } from "../agents/voices";
import { hasApproved, partiesOf, summaryOf } from "../documents/parties";
import { currentFacts, type VersionFacts } from "../documents/versions";
import type { Transaction } from "../platform/database/database";
import type { CornerLine } from "../platform/database/generated/client";
import { PAGE_BYTES } from "../platform/page-budget";
import { Refusal } from "../platform/refusal";
import { visitorOf, type Access } from "../room/access";
import { followRoom } from "../room/follow-room";
import { LIMITS } from "../room/limits";
import { messageViewOf } from "../room/line";
import { readWithRoom } from "../room/open-room";
import { readLines } from "../room/read-lines";
import type { Participant } from "../room/room-state";
import { participantViewOf, roomViewOf } from "../room/room-view";
import type { Uses } from "../room/services";
import type { Context } from "../room/trpc";
import type { OpenSeatInput } from "./seat.inputs";
import type { HostedState, SeatPage, SeatState } from "./seat.types";
import { sponsorOf } from "./sponsors";

type Viewing = Uses<"config" | "db" | "keyring" | "presence">;

const seatNotFound = (): Refusal => new Refusal("seat_not_found", "This link opens no seat.");

async function hostedStateOf(services: Viewing, team: Voice[], voice: Voice): Promise<HostedState> {
  const sponsor = await sponsorOf(services, voice);
  const [stuck, calling] = [team.find(({ stuckReason }) => stuckReason), team.find(({ dueAt }) => dueAt)];
  const canResume = !sponsor?.spentBudget || voice.sealedMandate !== null;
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
  voices: Voice[];
  open: CornerLine | null;
  current: VersionFacts | null;
}

async function rowsOf(access: Access, tx: Transaction): Promise<SeatRows> {
  const { room, participant: seat } = access;
  if (!seat || !access.isPerson) throw seatNotFound();
  const voices = await tx.hostedVoice.findMany({
    where: room.admission === "app" ? { roomId: room.id } : { seatId: seat.id },
    omit: { sealedBrief: true },
  });
  const open = await tx.cornerLine.findFirst({ where: { roomId: room.id, seatId: seat.id, asks: { not: null } } });
  return { access, seat, voices, open, current: await currentFacts(tx, room) };
}

async function stateOf(services: Viewing, origin: string, rows: SeatRows): Promise<SeatState> {
  const { access, seat, voices, open, current } = rows;
  const { room } = access;
  const isAppRoom = room.admission === "app";
  const own = voices.find(({ seatId }) => seatId === seat.id);
  const view = roomViewOf(services.presence, access);
  const isParty = current !== null && partiesOf(room, current).includes(seat);
  return {
    room: view,
    seat: participantViewOf(services.presence, seat),
    inviteUrl: view.joinable && !isAppRoom ? `${origin}/${room.id}` : null,
    isAppRoom,
    question: open?.asks ? { ...cornerLineViewOf(open), asks: open.asks, version: open.version } : null,
    document: current && summaryOf(room, current),
    awaitsMyApproval: isParty && !hasApproved(current, seat) && !room.closedAt && !seat.leftAt,
    hosted: own && seat.voice === "hosted" ? await hostedStateOf(services, voices, own) : null,
    hasBrief: own !== undefined,
  };
}

/** Of what this seat may see. The room's own version would betray what goes on in other corners. */
function stampOf(state: SeatState): string {
  const json = JSON.stringify(state, (key, value: unknown) => (key === "lastSeenAt" ? undefined : value));
  return createHash("sha256").update(json).digest("base64url");
}

/** The seat whose page's key the caller holds, at once or, given a `stamp`, as soon as anything is different. */
export async function openSeat(context: Context, input: OpenSeatInput, signal?: AbortSignal): Promise<SeatPage> {
  const { services, origin } = context;
  const token = input.key ?? context.token;
  const found =
    token &&
    (await services.db.prisma.participant.findUnique({ where: { seatKeyHash: services.keyring.hash(token) } }));
  if (!found) throw seatNotFound();
  const { roomId } = found;
  const visitor = visitorOf({ ...context, token }, { roomId });

  async function readPage(): Promise<SeatPage> {
    const rows = await readWithRoom(services, visitor, rowsOf);
    const { access, seat } = rows;
    // Only a page that is in view waits.
    if (seat.voice === "person" && input.wait > 0)
      services.presence.shown(seat, Math.min(input.since, access.room.latestSeq));
    const state = await stateOf(services, origin, rows);
    const lines = await readLines(services.db, access.room, {
      after: input.since,
      limit: LIMITS.pageLines,
      maxBytes: PAGE_BYTES,
    });
    const corner = await cornerAfter(services.db, seat, input.cornerSince);
    return { ...state, stamp: stampOf(state), lines: lines.map(messageViewOf), corner };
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
