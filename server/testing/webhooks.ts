import { afterAll, beforeAll, expect } from "vitest";
import { get, ok, post, request } from "./http";
import { startReceiver } from "./receiver";
import { startServer } from "./server";

export { useSharedHookedServer } from "./shared-server";

/** A new server and a receiver that it may reach, for the tests of a file. */
export function useHookedServer() {
  const [server, receiver] = [{}, {}];
  beforeAll(async () => {
    Object.assign(receiver, await startReceiver());
    Object.assign(server, await startServer({ env: receiver.env }));
  });
  afterAll(async () => {
    await server.stop?.();
    receiver.stop?.();
  });
  return { server, receiver };
}

/** Adds an endpoint under `base`, which is a room's link or its manage link. */
export async function addWebhook(base, inbox, fields) {
  const issued = await ok(post(`${base}/webhooks`, { url: inbox.url, ...fields }));
  const address = `${base}/webhooks/${issued.webhook.id}`;
  const view = async () => (await ok(get(`${base}/webhooks`))).webhooks.find(({ id }) => id === issued.webhook.id);
  return {
    ...inbox,
    ...issued,
    address,
    view,
    patch: (json) => request("PATCH", address, { json }),
    /** Resolves with what has arrived, once there are this many. */
    async receives(count) {
      await expect.poll(() => inbox.received().length).toBe(count);
      return inbox.received();
    },
    /** Resolves with the newest delivery of a message, once it matches. */
    async settles(wanted) {
      await expect.poll(async () => (await view()).deliveries[0]).toMatchObject(wanted);
      return (await view()).deliveries[0];
    },
  };
}
