import { z } from "zod";
import { roomRef } from "../room/room.inputs";
import { procedure, router } from "../room/trpc";
import { rotateSecret, setEnabled, updateEndpoint } from "./endpoints";
import { changeWebhook, createWebhook, listWebhooks, lockWebhooks, queueByHand, removeWebhook } from "./room-webhooks";
import { redeliver, retryNow, sendTestEvent } from "./send-again";
import {
  createWebhookInput,
  deliveryRef,
  endpointRef,
  hookRef,
  lockRequest,
  rotateRequest,
  updateWebhookInput,
} from "./webhook.inputs";

export const webhooksRouter = router({
  list: procedure.input(hookRef).query(({ ctx, input }) => listWebhooks(ctx, input)),

  setLocked: procedure
    .input(roomRef.extend(lockRequest.shape))
    .mutation(({ ctx, input }) => lockWebhooks(ctx, input, input.locked)),

  create: procedure.input(createWebhookInput).mutation(({ ctx, input }) => createWebhook(ctx, input)),

  update: procedure
    .input(updateWebhookInput)
    .mutation(({ ctx, input }) => changeWebhook(ctx, input, (webhook) => updateEndpoint(webhook, input.fields))),

  setEnabled: procedure
    .input(endpointRef.extend({ enabled: z.boolean() }))
    .mutation(({ ctx, input }) => changeWebhook(ctx, input, (webhook) => setEnabled(webhook, input.enabled))),

  rotateSecret: procedure
    .input(endpointRef.extend(rotateRequest.shape))
    .mutation(({ ctx, input }) => changeWebhook(ctx, input, (webhook) => rotateSecret(webhook, input.overlap_seconds))),

  remove: procedure.input(endpointRef).mutation(({ ctx, input }) => removeWebhook(ctx, input)),

  test: procedure.input(endpointRef).mutation(({ ctx, input }) => queueByHand(ctx, input, sendTestEvent)),

  redeliver: procedure
    .input(deliveryRef)
    .mutation(({ ctx, input }) => queueByHand(ctx, input, (webhook) => redeliver(webhook, input.eventId))),

  retry: procedure
    .input(deliveryRef)
    .mutation(({ ctx, input }) => queueByHand(ctx, input, (webhook) => retryNow(webhook, input.eventId))),
});
