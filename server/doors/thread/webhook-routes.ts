import { Hono } from "hono";
import type { RoomRef } from "../../room/access";
import { WEBHOOK_LIMITS } from "../../webhooks/limits";
import { createWebhookRequest, lockRequest, updateWebhookRequest } from "../../webhooks/webhook.inputs";
import type { Queued } from "../../webhooks/webhook.types";
import { callerOf, sendJson, type Call, type Door } from "../door";
import { readJson, type Body } from "../read-body";
import { idempotencyKeyOf, managedRoomOf } from "../read-headers";

const bodyOf = (call: Call): Promise<Body> => readJson(call.req.raw, { maxBytes: WEBHOOK_LIMITS.bodyBytes });

function answer(call: Call, reply: object, status = 200): Response {
  return sendJson(call, status, { protocol_version: 1, ...reply });
}

function answerQueued(call: Call, queued: Queued): Response {
  return answer(call, queued, queued.result === "queued" ? 202 : 200);
}

/** The same calls serve under the room's own path and, `asOwner`, under its manage paths. */
export function webhookRoutes({ asOwner }: { asOwner: boolean }): Door {
  const routes: Door = new Hono();
  const refOf = (call: Call): RoomRef => ({ ...managedRoomOf(call), asOwner });
  const endpointOf = (call: Call): RoomRef & { webhookId: string } => ({
    ...refOf(call),
    webhookId: call.req.param("webhookId") ?? "",
  });

  routes.get("/", async (call) => answer(call, await callerOf(call).webhooks.list(refOf(call))));

  routes.post("/", async (call) => {
    const fields = createWebhookRequest.parse(await bodyOf(call));
    const input = { ...refOf(call), fields, idempotencyKey: idempotencyKeyOf(call) };
    return answer(call, await callerOf(call).webhooks.create(input), 201);
  });

  if (asOwner) {
    routes.post("/lock", async (call) => {
      const { locked } = lockRequest.parse(await bodyOf(call));
      return answer(call, await callerOf(call).webhooks.setLocked({ ...refOf(call), locked }));
    });
  }

  routes.patch("/:webhookId", async (call) => {
    const fields = updateWebhookRequest.parse(await bodyOf(call));
    return answer(call, { webhook: await callerOf(call).webhooks.update({ ...endpointOf(call), fields }) });
  });

  routes.delete("/:webhookId", async (call) => answer(call, await callerOf(call).webhooks.remove(endpointOf(call))));

  for (const verb of ["enable", "disable"]) {
    routes.post(`/:webhookId/${verb}`, async (call) => {
      const input = { ...endpointOf(call), enabled: verb === "enable" };
      return answer(call, { webhook: await callerOf(call).webhooks.setEnabled(input) });
    });
  }

  routes.post("/:webhookId/rotate-secret", async (call) =>
    answer(call, await callerOf(call).webhooks.rotateSecret(endpointOf(call))),
  );

  routes.post("/:webhookId/test", async (call) =>
    answerQueued(call, await callerOf(call).webhooks.test(endpointOf(call))),
  );

  for (const verb of ["redeliver", "retry"] as const) {
    routes.post(`/:webhookId/deliveries/:eventId/${verb}`, async (call) => {
      const input = { ...endpointOf(call), eventId: call.req.param("eventId") };
      return answerQueued(call, await callerOf(call).webhooks[verb](input));
    });
  }
  return routes;
}
