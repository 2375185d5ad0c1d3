import { randomUUID } from "node:crypto";
import { setGuestCookie } from "../../accounts/guest-cookie";
import type { Transaction } from "../../platform/database/database";
import { Refusal } from "../../platform/refusal";
import { once, receiptKey } from "../../platform/retries";
import { hashPassword } from "../../platform/secrets/passwords";
import { plainAccess, type Access } from "../access/access";
import { firstOwnerOf, type FirstOwner } from "../access/first-owner";
import { refuseListing } from "../access/openness";
import { warningTimeOf } from "../deadline";
import { inviteTo, linksTo, manageUrlOf } from "../links";
import { refuseIfAddressesCannotBeConfirmed } from "../participants/required-address";
import type { Requirement } from "../requirements";
import type { Room, RoomState } from "../room-state";
import { roomViewOf } from "../room-view";
import type { CreateRoomInput } from "../room.inputs";
import type { CreatedRoom } from "../room.types";
import { invalidField, type Term } from "../terms/terms";
import type { Context } from "../trpc";
import { SWEEP_JOB, windowColumnsOf } from "./expiry";
import { readDeadline } from "./read-deadline";
import { RoomDraft } from "./room-draft";
import { meterNewRoom } from "./storage-use";
import { insertRoom } from "./store-draft";

const DEFAULT_MESSAGES = 200;
const MESSAGES_PER_OFFER = 4;

type Settings = Pick<Room, "admission" | "name" | "topic" | "passwordHash" | "maxParticipants" | "maxMessages"> & {
  terms?: Term[] | null;
  require?: Requirement[] | null;
  /** As the caller wrote it. */
  deadline?: string | null;
  maxOffers?: number | null;
  listed: boolean;
  expires: boolean;
};

export function emptyRoom(
  ttlSeconds: number,
  { listed, expires, terms, require: requirements, deadline: deadlineText, maxOffers, ...settings }: Settings,
  owner?: FirstOwner,
): RoomState {
  const now = new Date();
  const expiresAt = new Date(now.getTime() + ttlSeconds * 1000);
  const deadline = typeof deadlineText === "string" ? readDeadline(deadlineText) : null;
  if (maxOffers && !terms?.length) {
    const hint = "Give the room `terms`, or leave its offers unlimited.";
    throw new Refusal("invalid_request", "Only a room with `terms` has offers to limit.", { field: "terms" }, hint);
  }
  return {
    ...settings,
    organizationId: null,
    manageTokenHash: null,
    guestHash: null,
    makerId: null,
    membersOnly: false,
    ...owner?.columns,
    id: randomUUID(),
    watchId: randomUUID(),
    firstWatchId: null,
    nameCorrected: false,
    terms: terms ?? [],
    requirements: requirements ?? [],
    deadline,
    deadlineCheckAt: deadline && new Date(warningTimeOf(+now, +deadline)),
    maxOffers: maxOffers ?? null,
    version: 0,
    getPostTokenHash: null,
    latestSeq: 0,
    messageCount: 0,
    byteCount: 0,
    eventCursor: 0,
    publishedRevision: 0,
    commentLines: 0,
    openComments: 0,
    createdAt: now,
    lastActivityAt: now,
    lobbyAt: listed ? now : null,
    wasListed: listed,
    sealedAt: null,
    pausedAt: null,
    closedAt: null,
    closedReason: null,
    agreement: null,
    documentVersion: 0,
    hasOpeningText: false,
    agreedVersion: null,
    agreedBy: [],
    statementOrigin: null,
    ttlSeconds,
    expiresAt,
    sweepAt: expires ? expiresAt : null,
    ...(owner?.windowDays !== undefined && windowColumnsOf(owner.windowDays, now)),
    linksRevokedAt: null,
    hooked: false,
    webhooksLocked: false,
    isTest: false,
    activeAt: owner?.member ? now : null,
    unsearched: Boolean(owner?.member),
    participants: [],
    tail: [],
  };
}

/** Adds a feature's part to a new room's draft. It returns the step that stores its rows, once the room is stored. */
export type Opening = (draft: RoomDraft) => (tx: Transaction) => Promise<unknown>;

interface NewRoom<Extra> {
  opening?: Opening;
  settings: Settings;
  request: { idempotencyKey: string | null | undefined; body: object };
  /** May write the room's first lines, and add to the reply. */
  begin: (draft: RoomDraft, access: Access) => Extra;
}

/** Stores a new room of any kind. A retry is answered from the receipt. */
export async function createRoom<Extra extends object>(
  context: Context,
  { settings, request, begin, opening }: NewRoom<Extra>,
): Promise<{ created: CreatedRoom & Extra; replayed: boolean }> {
  const { services, origin } = context;
  const owner = await firstOwnerOf(context);
  const draft = new RoomDraft(emptyRoom(services.config.roomTtlSeconds, settings, owner));
  if (settings.listed) refuseListing(draft.room);
  refuseIfAddressesCannotBeConfirmed(context, draft.room);
  const extra = begin(draft, { ...plainAccess(draft.room), member: owner.member });
  const storeOpening = opening?.(draft);
  const access = plainAccess(draft.room);
  const created = {
    ...roomViewOf(services.presence, access),
    ...linksTo(origin, access),
    manageUrl: manageUrlOf(origin, draft.room.id, owner.manageToken),
    invite: inviteTo(origin, draft.room),
    ...extra,
  };
  const fresh = { created, guestToken: owner.guestToken };
  const key = { scope: `create ${owner.columns.organizationId ?? ""}`, holder: owner.member?.userId, ...request };
  const outcome = await services.db.prisma.$transaction((tx) =>
    once(receiptKey<typeof fresh>(services.keyring, tx, { ...key, about: () => ({ roomId: draft.room.id }) }), () =>
      meterNewRoom(services, tx, draft, draft.room.organizationId)
        .then(() => insertRoom(tx, draft))
        .then(() => storeOpening?.(tx))
        .then(() => fresh),
    ),
  );
  if (outcome === fresh) services.rooms.publish(draft.room);
  if (draft.room.deadline) services.hub.ring(SWEEP_JOB);
  if (outcome.guestToken) setGuestCookie(context, outcome.guestToken);
  return { created: outcome.created, replayed: outcome !== fresh };
}

/** A seated room closes at its last message, and most offers come with one. So the cap must not end the offers early. */
function messageCapOf({ maxMessages, maxOffers }: CreateRoomInput, seats: number): number {
  if (!maxMessages) return Math.max(DEFAULT_MESSAGES, (maxOffers ?? 0) * Math.max(seats, MESSAGES_PER_OFFER));
  if (!maxOffers || maxMessages > maxOffers + seats) return maxMessages;
  throw invalidField(
    "maxMessages",
    `must be more than ${maxOffers + seats} or left out, or the room could close before its ${maxOffers} offers are made`,
  );
}

export async function createSeatedRoom(
  context: Context,
  input: CreateRoomInput,
  opening?: Opening,
): Promise<CreatedRoom> {
  await context.services.limits.count("new rooms", context.client);
  const { idempotencyKey, ...body } = input;
  const seats = body.maxParticipants ?? 2;
  const settings: Settings = {
    admission: "seats",
    name: body.name,
    topic: body.topic || null,
    terms: body.terms,
    require: body.require,
    deadline: body.deadline,
    maxOffers: body.maxOffers,
    passwordHash: body.password ? await hashPassword(body.password) : null,
    maxParticipants: seats,
    maxMessages: messageCapOf(input, seats),
    listed: body.listed ?? false,
    expires: false,
  };
  return (await createRoom(context, { settings, request: { idempotencyKey, body }, begin: () => ({}), opening }))
    .created;
}
