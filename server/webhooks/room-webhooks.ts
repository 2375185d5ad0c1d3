import type { Transaction } from "../platform/database/database";
import { Refusal } from "../platform/refusal";
import { isUuid } from "../platform/validation";
import { visitorOf, type Access, type RoomRef } from "../room/access";
import { changeRoom } from "../room/change-room";
import { openRoom } from "../room/open-room";
import { once, receiptKey } from "../room/retries";
import type { RoomDraft } from "../room/room-draft";
import type { Context } from "../room/trpc";
import { createEndpoint, type Held } from "./endpoints";
import { WEBHOOK_LIMITS } from "./limits";
import { lockEndpoint } from "./lock-endpoint";
import { DELIVERY_JOB } from "./queue-deliveries";
import { webhookViewOf } from "./views";
import type { CreateWebhookInput, EndpointRef } from "./webhook.inputs";
import type { IssuedWebhook, Queued, WebhookList } from "./webhook.types";

async function listOf({ services }: Context, db: Transaction, { room, isOwner }: Access): Promise<WebhookList> {
  const where = { roomId: room.id, byOwner: isOwner ? undefined : false };
  const endpoints = await db.webhookEndpoint.findMany({ where, orderBy: { createdAt: "asc" } });
  const webhooks = [];
  for (const endpoint of endpoints) webhooks.push(await webhookViewOf(services.keyring, db, endpoint));
  return { webhooks, locked: room.admission !== "link" || room.webhooksLocked || room.linksRevokedAt !== null };
}

export async function listWebhooks(context: Context, ref: RoomRef): Promise<WebhookList> {
  const { services } = context;
  return listOf(context, services.db.prisma, await openRoom(services, visitorOf(context, ref), "hook"));
}

export function lockWebhooks(context: Context, ref: RoomRef, locked: boolean): Promise<WebhookList> {
  return changeRoom(context.services, visitorOf(context, ref), "manage", ({ draft, tx, access }) => {
    draft.update({ webhooksLocked: locked });
    return listOf(context, tx, { ...access, room: draft.room });
  });
}

export function createWebhook(context: Context, input: CreateWebhookInput): Promise<IssuedWebhook> {
  const { services, origin } = context;
  return changeRoom(services, visitorOf(context, input), "hook", ({ draft, tx, access: { isOwner, member } }) => {
    const roomId = draft.room.id;
    const key = receiptKey<IssuedWebhook>(services.keyring, tx, {
      scope: `webhook ${roomId}`,
      holder: isOwner ? (member?.userId ?? "owner") : undefined,
      idempotencyKey: input.idempotencyKey,
      body: input.fields,
      about: () => ({ roomId }),
    });
    return once(key, async () => {
      if ((await tx.webhookEndpoint.count({ where: { roomId } })) >= WEBHOOK_LIMITS.endpoints) {
        throw new Refusal("too_many_webhooks", `A room may have ${WEBHOOK_LIMITS.endpoints} webhooks.`);
      }
      draft.update({ hooked: true });
      return createEndpoint(services, tx, { roomId, origin, byOwner: isOwner }, input.fields);
    });
  });
}

/** Changes one of the room's endpoints. To anyone else, the owner's do not exist. */
export function changeWebhook<Result>(
  context: Context,
  ref: EndpointRef,
  change: (held: Held, draft: RoomDraft) => Promise<Result>,
): Promise<Result> {
  const { services } = context;
  return changeRoom(services, visitorOf(context, ref), "hook", async ({ draft, tx, access }) => {
    const endpoint = isUuid(ref.webhookId) ? await lockEndpoint(tx, ref.webhookId) : null;
    if (endpoint?.roomId !== draft.room.id || (endpoint.byOwner && !access.isOwner)) {
      throw new Refusal("webhook_not_found", "This room has no webhook with this id.");
    }
    return change({ services, tx, endpoint }, draft);
  });
}

export function removeWebhook(context: Context, ref: EndpointRef): Promise<{ removed: true }> {
  return changeWebhook(context, ref, async ({ tx, endpoint: { id, roomId } }, draft) => {
    await tx.webhookEndpoint.delete({ where: { id } });
    draft.update({ hooked: (await tx.webhookEndpoint.count({ where: { roomId } })) > 0 });
    return { removed: true };
  });
}

export async function queueByHand(
  context: Context,
  ref: EndpointRef,
  queue: (held: Held) => Promise<Queued>,
): Promise<Queued> {
  const queued = await changeWebhook(context, ref, queue);
  context.services.hub.ring(DELIVERY_JOB);
  return queued;
}
