import { randomUUID } from "node:crypto";
import type { Transaction } from "../platform/database/database";
import type { WebhookDelivery, WebhookEndpoint } from "../platform/database/generated/client";
import { canMail } from "../platform/mail";
import { Refusal } from "../platform/refusal";
import type { Keyring } from "../platform/secrets/keyring";
import { visitorOf, type RoomRef } from "../room/access/access";
import { openRoom } from "../room/access/open-room";
import { changeRoom, type Change } from "../room/changes/change-room";
import { refuseIfClosed } from "../room/changes/close-room";
import type { Context } from "../room/trpc";
import { attemptsOf } from "../webhooks/attempts";
import { isChatFormat } from "../webhooks/formats";
import { lockEndpoint } from "../webhooks/lock-endpoint";
import { DELIVERY_JOB } from "../webhooks/queue-deliveries";
import { sendTestEvent } from "../webhooks/send-again";
import { encryptTarget, targetOf } from "../webhooks/target";
import { CHANNELS_PER_SEAT } from "./limits";
import type { ChannelRef, ChatInput } from "./notice.inputs";
import type { Channel, Channels } from "./notice.types";

// A channel is an endpoint with a seat and no room, so queries for a room's webhooks never find it.

export type SeatChange = Change<"changeLink">;

/** A push channel that has stopped is not listed. It is kept only so that its browser can renew it. */
export const isLapsedPush = ({ format, disabledAt }: WebhookEndpoint): boolean =>
  format === "push" && disabledAt !== null;

function channelOf(keyring: Keyring, endpoint: WebhookEndpoint & { deliveries: WebhookDelivery[] }): Channel {
  const { id, format, awaitsCode, disabledAt, lastSuccessAt } = endpoint;
  const { url } = targetOf(keyring, endpoint);
  const [newest] = endpoint.deliveries;
  const attempt = newest && attemptsOf(newest).at(-1);
  const code = attempt?.status_code ? ` (${attempt.status_code})` : "";
  return {
    id,
    format: format as Channel["format"],
    address: isChatFormat(format) ? new URL(url).host : url,
    status: disabledAt ? "stopped" : awaitsCode ? "awaits_code" : "active",
    problem: attempt?.cause ? attempt.cause + code : null,
    isSending: newest?.status === "sending" || (newest?.status === "pending" && Number(newest.dueAt) <= Date.now()),
    lastSentAt: lastSuccessAt?.toISOString() ?? null,
  };
}

async function channelsOf({ services, origin }: Context, db: Transaction, seatId: string): Promise<Channels> {
  const endpoints = await db.webhookEndpoint.findMany({
    where: { seatId, roomId: null },
    orderBy: { createdAt: "asc" },
    include: { deliveries: { orderBy: { position: "desc" }, take: 1 } },
  });
  const channels = endpoints
    .filter((each) => !isLapsedPush(each))
    .map((endpoint) => channelOf(services.keyring, endpoint));
  return { channels, canMail: canMail(services.config, origin) };
}

export async function listChannels(context: Context, ref: RoomRef): Promise<Channels> {
  const { participant } = await openRoom(context.services, visitorOf(context, ref), "changeLink");
  return channelsOf(context, context.services.db.prisma, participant.id);
}

/** Changes a seat's channels without changing the room's version, so that other participants cannot tell. */
export function changeChannels(
  context: Context,
  ref: RoomRef,
  decide: (change: SeatChange) => Promise<unknown>,
): Promise<Channels> {
  return changeRoom(context.services, visitorOf(context, ref), "changeLink", async (change) => {
    await decide(change);
    return channelsOf(context, change.tx, change.access.participant.id);
  });
}

export async function lockChannel({ tx, access }: SeatChange, channelId: string): Promise<WebhookEndpoint> {
  const endpoint = await lockEndpoint(tx, channelId);
  if (endpoint?.seatId !== access.participant.id || endpoint.roomId) {
    throw new Refusal("channel_not_found", "This seat has no such way to be told.");
  }
  return endpoint;
}

interface NewChannel {
  url: string;
  secret?: string;
  subscriptionHash?: string;
  awaitsCode?: boolean;
}

/** Adds a channel and returns its id. It replaces any channel at the same address, so a retry adds nothing. */
export async function addChannel(
  { services: { keyring }, origin }: Context,
  { tx, draft, access }: SeatChange,
  format: Channel["format"],
  { url, secret = "", subscriptionHash, awaitsCode = false }: NewChannel,
): Promise<string> {
  refuseIfClosed(draft.room);
  const [id, seatId] = [randomUUID(), access.participant.id];
  const earlier = await tx.webhookEndpoint.findMany({ where: { seatId, roomId: null } });
  const same = earlier.find((endpoint) => targetOf(keyring, endpoint).url === url);
  const isFull = earlier.length >= CHANNELS_PER_SEAT;
  const replaced = same ?? (isFull ? earlier.find(isLapsedPush) : undefined);
  if (replaced) await tx.webhookEndpoint.deleteMany({ where: { id: replaced.id } });
  else if (isFull) {
    throw new Refusal("too_many_channels", `A seat may have ${CHANNELS_PER_SEAT} ways to be told.`);
  }
  const encryptedTarget = encryptTarget(keyring, { url, secret, headers: {} });
  const unused = { byOwner: false, events: [], excludeAuthors: [], mentions: [] };
  await tx.webhookEndpoint.createMany({
    data: {
      id,
      seatId,
      format,
      origin,
      encryptedTarget,
      subscriptionHash,
      awaitsCode,
      createdAt: new Date(),
      ...unused,
    },
  });
  return id;
}

export function addChat(context: Context, { format, url: typed, ...ref }: ChatInput): Promise<Channels> {
  return changeChannels(context, ref, async (change) => {
    const url = new URL(typed);
    context.services.outbound.refuseIfBarred(url, "url");
    url.pathname = url.pathname.replace(/\/+$/, "");
    await addChannel(context, change, format, { url: url.href });
  });
}

export function removeChannel(context: Context, ref: ChannelRef): Promise<Channels> {
  return changeChannels(context, ref, ({ tx, access }) =>
    tx.webhookEndpoint.deleteMany({ where: { id: ref.channelId, seatId: access.participant.id, roomId: null } }),
  );
}

export function testChannel(context: Context, ref: ChannelRef): Promise<Channels> {
  return changeChannels(context, ref, async (change) => {
    const endpoint = await lockChannel(change, ref.channelId);
    if (endpoint.format === "email") {
      throw new Refusal("invalid_request", "A mail address gets no test: its code was one.", { field: "channelId" });
    }
    await sendTestEvent({ services: context.services, tx: change.tx, endpoint });
    change.draft.jobsToWake.add(DELIVERY_JOB);
  });
}
