import { WITH_SOURCE, wordsOf } from "../../documents/shared-words";
import { valuesOf } from "../../documents/wording";
import type { Transaction } from "../../platform/database/database";
import type { Prisma } from "../../platform/database/generated/client";
import { Refusal } from "../../platform/refusal";
import { isUuid } from "../../platform/validation";
import { roomNotFound } from "../../room/access/access";
import { offersLeftIn } from "../../room/offers";
import { termsOf, type Room } from "../../room/room-state";
import { fixedRulesOf } from "../../room/room-view";
import type { ActingApp } from "../app-access";
import type { HostedRoomView } from "../hosted.types";
import { isBudgetSpent } from "../ledger";

export const WITH_SIDES = { sides: { orderBy: { position: "asc" }, omit: { encryptedScript: true } } } as const;

const WITH_ROOM = {
  ...WITH_SIDES,
  room: {
    select: {
      topic: true,
      terms: true,
      requirements: true,
      deadline: true,
      maxOffers: true,
      documentVersion: true,
      hasOpeningText: true,
      closedReason: true,
      isTest: true,
      agreedBy: true,
      participants: { select: { id: true, voice: true } },
      voices: { omit: { encryptedBrief: true } },
      cornerLines: { where: { asks: { not: null } }, orderBy: { createdAt: "asc" } },
    },
  },
} satisfies Prisma.HostedRoomInclude;

const WITH_APPROVALS = { approvals: true, ...WITH_SOURCE } satisfies Prisma.DocumentVersionInclude;

export type AppRoom = Prisma.HostedRoomGetPayload<{ include: typeof WITH_SIDES }>;
export type Side = AppRoom["sides"][number];

type WholeRoom = Prisma.HostedRoomGetPayload<{ include: typeof WITH_ROOM }>;
type NewestVersion = Prisma.DocumentVersionGetPayload<{ include: typeof WITH_APPROVALS }>;

const roomsOf = ({ id, keyIsTest }: ActingApp): Prisma.HostedRoomWhereInput => ({
  appId: id,
  room: { isTest: keyIsTest },
});

/** Another app's room is reported as not found. So is a live room for a test key, and a test room for a live key. */
export async function findHostedRoom(db: Transaction, app: ActingApp, id: string): Promise<AppRoom> {
  const where = { ...roomsOf(app), roomId: id };
  const room = isUuid(id) && (await db.hostedRoom.findFirst({ where, include: WITH_SIDES }));
  if (!room) throw roomNotFound();
  return room;
}

export function findSide({ sides }: AppRoom, ref: string): Side {
  const side = sides.find((each) => each.ref === ref);
  if (!side) throw new Refusal("side_not_found", "Neither side of this room has this ref.");
  return side;
}

export function refOf({ sides }: AppRoom, seatId: string | null | undefined): string | undefined {
  return sides.find(({ id }) => id === seatId)?.ref;
}

export function speaksInPerson({ inPersonAt }: Side, at: Date): boolean {
  return inPersonAt.filter((time) => time <= at).length % 2 === 1;
}

/** Turns metadata into strings to filter by. A filter's value is text, so `7` and `"7"` give the same label. */
export function labelsOf(metadata: HostedRoomView["metadata"]): string[] {
  return Object.entries(metadata).map(([key, value]) => JSON.stringify([key, String(value)]));
}

type AppRules = Pick<HostedRoomView, "require" | "deadline" | "max_offers" | "offers_left" | "closed_reason">;

/** The room's rules, and how it stands against them. */
export function appRulesOf(
  room: Pick<Room, "requirements" | "deadline" | "maxOffers" | "documentVersion" | "hasOpeningText" | "closedReason">,
): AppRules {
  const { maxOffers: max_offers, ...rules } = fixedRulesOf(room);
  return { ...rules, max_offers, offers_left: offersLeftIn(room), closed_reason: room.closedReason ?? undefined };
}

function pendingCallOf(hosted: WholeRoom): HostedRoomView["pending_call"] {
  const voice = hosted.room.voices.find(({ dueAt }) => dueAt);
  if (!voice?.dueAt) return null;
  return {
    side: refOf(hosted, voice.seatId) ?? "",
    state: voice.leaseId ? "calling" : "waiting",
    at: (voice.callAt ?? voice.dueAt).toISOString(),
    last_failure: voice.lastFailure,
  };
}

export const appPdfPathOf = (roomId: string, status: string): string | undefined =>
  status === "agreed" ? `/v1/rooms/${roomId}/agreement.pdf` : undefined;

function viewOf(hosted: WholeRoom, document: NewestVersion | undefined, hasBudget: boolean): HostedRoomView {
  const { sides, room, inputTokens: input_tokens, outputTokens: output_tokens } = hosted;
  const [question] = room.cornerLines;
  const hasApproved = ({ id }: Side): boolean => Boolean(document?.approvals.some((each) => each.participantId === id));
  const approvals = Object.fromEntries(sides.map((side) => [side.ref, hasApproved(side)]));
  const stuck = room.voices.find(({ stuckReason }) => stuckReason);
  const wasBudget = stuck?.stuckReason === "token_budget";
  const values = document ? valuesOf(room, document) : null;
  const turns = Math.max(0, ...room.voices.map((voice) => voice.turns));
  return {
    id: hosted.roomId,
    status: hosted.status,
    test: room.isTest,
    goal: room.topic ?? "",
    terms: termsOf(room).length > 0 ? termsOf(room) : null,
    ...appRulesOf(room),
    sides: sides.map(({ id, ref, name, agentKey }) => ({
      ref,
      name,
      agent: agentKey,
      voice: room.participants.find((seat) => seat.id === id)?.voice ?? "hosted",
    })),
    document: document
      ? { version: document.version, text: wordsOf(document).text, approvals, values: values ?? undefined }
      : null,
    document_sha256: document?.sha256 ?? null,
    agreed_by: room.agreedBy,
    pdf_path: appPdfPathOf(hosted.roomId, hosted.status),
    values: document?.agreedAt ? values : null,
    pending_decision: question
      ? {
          id: refOf(hosted, question.seatId) ?? "",
          question: question.text,
          options: question.options,
          question_id: question.seq,
          version: question.version,
        }
      : null,
    pending_call: pendingCallOf(hosted),
    stuck_reason: stuck?.stuckReason ?? null,
    stuck_detail: wasBudget && hasBudget ? "There is a budget again." : (stuck?.stuckDetail ?? null),
    can_resume: stuck !== undefined && (hasBudget || !wasBudget),
    usage: { turns, input_tokens, output_tokens, total_tokens: input_tokens + output_tokens },
    metadata: hosted.metadata as HostedRoomView["metadata"],
    created_at: hosted.createdAt.toISOString(),
  };
}

/** An `include` with `take: 1` would read every version's text, because Prisma applies such a limit in memory. */
async function newestVersionsOf(tx: Transaction, rooms: WholeRoom[]): Promise<Map<string, NewestVersion>> {
  const OR = rooms.flatMap(({ roomId, room: { documentVersion: version } }) =>
    version > 0 ? { roomId, version } : [],
  );
  const found = OR.length > 0 ? await tx.documentVersion.findMany({ where: { OR }, include: WITH_APPROVALS }) : [];
  return new Map(found.map((each) => [each.roomId, each]));
}

/** Returns rooms for the API, newest first. It makes several queries, so `tx` must hold a lock or a snapshot. */
export async function hostedRoomViews(
  tx: Transaction,
  app: ActingApp,
  filter: Prisma.HostedRoomWhereInput,
  take = 1,
): Promise<HostedRoomView[]> {
  const where = { ...filter, ...roomsOf(app) };
  const rooms = await tx.hostedRoom.findMany({ where, take, orderBy: { serial: "desc" }, include: WITH_ROOM });
  const ranOut = rooms.some(({ room }) => room.voices.some(({ stuckReason }) => stuckReason === "token_budget"));
  const hasBudget = !ranOut || !(await isBudgetSpent(tx, await tx.app.findUniqueOrThrow({ where: { id: app.id } })));
  const versions = await newestVersionsOf(tx, rooms);
  return rooms.map((room) => viewOf(room, versions.get(room.roomId), hasBudget));
}

export async function hostedRoomViewOf(tx: Transaction, app: ActingApp, id: string): Promise<HostedRoomView> {
  const [view] = isUuid(id) ? await hostedRoomViews(tx, app, { roomId: id }) : [];
  if (!view) throw roomNotFound();
  return view;
}
