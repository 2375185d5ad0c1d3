import { defaultTurnsIn } from "../../agents/limits";
import { TURN_JOB } from "../../agents/voices";
import { openingWith } from "../../documents/opening-text";
import type { Transaction } from "../../platform/database/database";
import { once } from "../../platform/retries";
import { emptyRoom } from "../../room/changes/create-room";
import { SWEEP_JOB } from "../../room/changes/expiry";
import { RoomDraft } from "../../room/changes/room-draft";
import { meterNewRoom } from "../../room/changes/storage-use";
import { insertRoom } from "../../room/changes/store-draft";
import { LIMITS } from "../../room/limits";
import { refuseIfAddressesCannotBeConfirmed } from "../../room/participants/required-address";
import { takesHostedTurns } from "../../room/room.types";
import { invalidField } from "../../room/terms/terms";
import { homeOf, type AsApp } from "../app-access";
import { modelNotConfigured, modelOf } from "../app-model";
import { voiceOf, type OpenRoomRequest, type Retriable, type SideRequest } from "../hosted-requests.types";
import type { OpenedRoom } from "../hosted.types";
import { appReceiptKey } from "./change-hosted-room";
import { labelsOf } from "./hosted-room";
import { seatSide } from "./seat-side";

/** The room belongs to its app alone. With no organization, guest or listing, no list or search can find it. */
const SETTINGS = {
  admission: "app",
  passwordHash: null,
  maxParticipants: 2,
  maxMessages: LIMITS.linkMessages,
  listed: false,
  expires: false,
} as const;

/** Each hosted side needs a turn for each of its share of the offers, and one to accept. */
function turnLimitOf({ sides, max_turns: given, max_offers: maxOffers = null }: OpenRoomRequest): number {
  const hosted = sides.filter((side) => takesHostedTurns(voiceOf(side)));
  if (!given)
    return defaultTurnsIn(
      { maxOffers },
      hosted.some(({ mandate }) => mandate),
    );
  const needed = maxOffers ? Math.ceil((maxOffers * hosted.length) / sides.length) + hosted.length : 0;
  if (given >= needed) return given;
  throw invalidField(
    "max_turns",
    `must be at least ${needed} or left out, or the agents could stop before the last offer`,
  );
}

async function store(tx: Transaction, context: AsApp, request: OpenRoomRequest): Promise<OpenedRoom> {
  const { app, services, origin } = context;
  const { goal: topic, terms, sides } = request;
  const { appId, isTest } = homeOf(app);
  // The name says "test" because the sides see it on their pages and in notices.
  const name = isTest ? `${app.name} (test)` : app.name;
  const rules = { require: request.require, deadline: request.deadline, maxOffers: request.max_offers };
  const draft = new RoomDraft({
    ...emptyRoom(services.config.roomTtlSeconds, { ...SETTINGS, name, topic, terms, ...rules }),
    isTest,
  });
  refuseIfAddressesCannotBeConfirmed(context, draft.room);
  const seated = [];
  for (const [position, side] of sides.entries()) seated.push(await seatSide(context, { tx, draft }, side, position));
  const storeOpening = openingWith(request.document)?.(draft);

  const [roomId, metadata] = [draft.room.id, request.metadata ?? {}];
  const maxTurns = turnLimitOf(request);
  const shared = { roomId, appId, origin, maxTurns, turnLimit: maxTurns };
  draft.otherBytes += Buffer.byteLength(JSON.stringify({ sides, metadata }));
  await meterNewRoom(services, tx, draft, app.organizationId);
  await insertRoom(tx, draft);
  await storeOpening?.(tx);
  await tx.hostedRoom.createMany({
    data: { roomId, appId, metadata, labels: labelsOf(metadata), status: "talking", createdAt: draft.now },
  });
  await tx.side.createMany({ data: seated.map(({ side }) => side) });
  await tx.hostedVoice.createMany({ data: seated.flatMap(({ voice }) => (voice ? { ...voice, ...shared } : [])) });
  await tx.seatMandate.createMany({ data: seated.flatMap(({ mandate }) => mandate ?? []) });
  const seats = seated.flatMap(({ handOver }) => handOver ?? []);
  return { id: roomId, status: "talking", test: isTest || undefined, seats: seats.length > 0 ? seats : undefined };
}

const needsModel = (side: SideRequest): boolean => voiceOf(side) === "hosted" && !side.mandate;

/** Opens a room. The first side speaks first, and does so at once if it is hosted. */
export async function openHostedRoom(context: AsApp, request: OpenRoomRequest & Retriable): Promise<OpenedRoom> {
  const { services, app } = context;
  await services.limits.count("new rooms", context.client);
  if (!app.keyIsTest && request.sides.some(needsModel) && !modelOf(services, app)) throw modelNotConfigured();
  const key = { scope: "open", about: ({ id }: OpenedRoom) => ({ roomId: id }) };
  const opened = await services.db.prisma.$transaction((tx) =>
    once(appReceiptKey(context, tx, request, key), () => store(tx, context, request)),
  );
  services.hub.ring(TURN_JOB);
  if (request.deadline) services.hub.ring(SWEEP_JOB);
  return opened;
}
