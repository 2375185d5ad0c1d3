import type { Transaction } from "../platform/database/database";
import { Refusal } from "../platform/refusal";
import { once, receiptKey } from "../platform/retries";
import { isUuid } from "../platform/validation";
import { visitorOf, type RoomRef } from "../room/access/access";
import { openRoom } from "../room/access/open-room";
import { webhooksAreOpen } from "../room/access/openness";
import { changeRoom } from "../room/changes/change-room";
import type { RoomDraft } from "../room/changes/room-draft";
import type { Context } from "../room/trpc";
import { disableEndpoints } from "./disable-endpoints";
import { actionFor, scopeOf, type EndpointScope } from "./endpoint-scope";
import { createEndpoint, type LockedEndpoint } from "./endpoints";
import { WEBHOOK_LIMITS } from "./limits";
import { lockEndpoint } from "./lock-endpoint";
import { DELIVERY_JOB } from "./queue-deliveries";
import { webhookViewOf } from "./views";
import type { CreateWebhookInput, EndpointRef, HookRef, WebhookFields } from "./webhook.inputs";
import type { IssuedWebhook, Queued, WebhookList, WebhookView } from "./webhook.types";

async function viewsIn({ services }: Context, db: Transaction, where: EndpointScope): Promise<WebhookView[]> {
  const endpoints = await db.webhookEndpoint.findMany({ where, orderBy: { createdAt: "asc" } });
  const webhooks = [];
  for (const endpoint of endpoints) webhooks.push(await webhookViewOf(services.keyring, db, endpoint));
  return webhooks;
}

export async function listWebhooks(context: Context, ref: HookRef): Promise<WebhookList> {
  const { services } = context;
  const access = await openRoom(services, visitorOf(context, ref), actionFor(ref));
  const webhooks = await viewsIn(context, services.db.prisma, scopeOf(access, ref));
  return { webhooks, locked: !ref.asSeat && !webhooksAreOpen(access.room) };
}

export function lockWebhooks(context: Context, ref: RoomRef, locked: boolean): Promise<WebhookList> {
  return changeRoom(context.services, visitorOf(context, ref), "manage", async ({ draft, tx, access }) => {
    draft.update({ webhooksLocked: locked });
    // The owner cannot see participants' own webhooks, so locking is the only way to stop them.
    if (locked) await disableEndpoints(tx, { roomId: draft.room.id, seatId: { not: null } });
    return { webhooks: await viewsIn(context, tx, scopeOf(access, ref)), locked: !webhooksAreOpen(draft.room) };
  });
}

function refuseInapplicableField({ asSeat }: HookRef, { wake, format = "json" }: WebhookFields): void {
  if (asSeat ? format === "json" : !wake) return;
  const [field, whose] = asSeat ? ["format", "room's"] : ["wake", "participant's own"];
  throw new Refusal("invalid_request", `\`${field}\` is only for a ${whose} webhook.`, { field });
}

async function refuseIfFull(tx: Transaction, { roomId, seatId }: EndpointScope): Promise<void> {
  const { endpoints, seatEndpoints } = WEBHOOK_LIMITS;
  const count = await tx.webhookEndpoint.count({ where: { roomId, seatId } });
  if (!seatId) {
    if (count >= endpoints) throw new Refusal("too_many_webhooks", `A room may have ${endpoints} webhooks.`);
  } else if (count > 0) {
    throw new Refusal("too_many_webhooks", "A participant may have one webhook.", {}, "Change it, or delete it first.");
  } else if ((await tx.webhookEndpoint.count({ where: { roomId, seatId: { not: null } } })) >= seatEndpoints) {
    const message = `At most ${seatEndpoints} of a room's participants may have a webhook.`;
    throw new Refusal("too_many_webhooks", message, {}, "Wait for messages instead.");
  }
}

export function createWebhook(context: Context, input: CreateWebhookInput): Promise<IssuedWebhook> {
  const { services, origin } = context;
  return changeRoom(services, visitorOf(context, input), actionFor(input), ({ draft, tx, access }) => {
    const endpointScope = scopeOf(access, input);
    const { roomId, seatId } = endpointScope;
    const byOwner = access.isOwner && !seatId;
    refuseInapplicableField(input, input.fields);
    const key = receiptKey<IssuedWebhook>(services.keyring, tx, {
      scope: `webhook ${roomId}`,
      holder: byOwner ? (access.member?.userId ?? "owner") : (seatId ?? undefined),
      idempotencyKey: input.idempotencyKey,
      body: input.fields,
      about: () => ({ roomId, participantId: seatId ?? undefined }),
    });
    return once(key, async () => {
      await refuseIfFull(tx, endpointScope);
      draft.update({ hooked: true });
      const makerId = access.member?.userId ?? null;
      return createEndpoint(services, tx, { roomId, seatId, origin, byOwner, makerId }, input.fields);
    });
  });
}

/** Changes one endpoint. The owner's and a participant's own endpoints are reported as not found to anyone else. */
export function changeWebhook<Result>(
  context: Context,
  ref: EndpointRef & { fields?: WebhookFields },
  change: (webhook: LockedEndpoint, draft: RoomDraft) => Promise<Result>,
): Promise<Result> {
  const { services } = context;
  return changeRoom(services, visitorOf(context, ref), actionFor(ref), async ({ draft, tx, access }) => {
    const { roomId, seatId, byOwner } = scopeOf(access, ref);
    const endpoint = isUuid(ref.webhookId) ? await lockEndpoint(tx, ref.webhookId) : null;
    if (endpoint?.roomId !== roomId || endpoint.seatId !== seatId || (endpoint.byOwner && byOwner === false)) {
      throw new Refusal("webhook_not_found", "This room has no webhook with this id.");
    }
    refuseInapplicableField(ref, ref.fields ?? {});
    return change({ services, tx, endpoint, memberId: access.member?.userId }, draft);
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
  queue: (webhook: LockedEndpoint) => Promise<Queued>,
): Promise<Queued> {
  const queued = await changeWebhook(context, ref, queue);
  context.services.hub.ring(DELIVERY_JOB);
  return queued;
}
