import { afterEach, expect, test } from "vitest";
import { del, ok } from "../testing/http";
import { DAY, linkRoom } from "../testing/rooms";
import { addWebhook, useHookedServer } from "../testing/webhooks";

const { server, receiver } = useHookedServer();

let room;
afterEach(() => ok(del(room.manageUrl)));

async function hooked(format, inbox) {
  room = await linkRoom(server);
  return addWebhook(room.url, inbox, { format });
}

/** Waits until nothing is due, and gives the seconds from the last failure to the next attempt. */
async function pauseOf(hook) {
  const nextAt = ({ deliveries }) => Math.min(...deliveries.map((each) => Date.parse(each.next_attempt_at)));
  await expect.poll(async () => nextAt(await hook.view()) > server.now()).toBe(true);
  const view = await hook.view();
  return (nextAt(view) - Date.parse(view.last_failure_at)) / 1000;
}

test("a 429 with no Retry-After pauses the endpoint for longer each time, and loses nothing", async () => {
  const hook = await hooked("ntfy", receiver.inbox(429));
  for (let count = 1; count <= 40; count++) await ok(room.say("A", String(count)));
  for (const [index, least] of [30, 60, 120].entries()) {
    const seconds = await pauseOf(hook);
    expect(seconds).toBeGreaterThanOrEqual(least);
    expect(hook.received()).toHaveLength(index + 1);
    if (least === 120) hook.answerWith(200);
    await server.advanceClock(seconds * 1000);
  }
  const sent = (await hook.receives(43)).slice(3).map(({ body }) => body);
  expect(sent).toEqual(Array.from({ length: 40 }, (_, index) => `"A" wrote: "${index + 1}"`));
});

test.each([
  ["json", 429, 0],
  ["json", 404, 1],
  ["ntfy", 403, 0],
  ["slack", 500, 0],
])("after %s gets %i, the next message has %i attempts", async (format, status, attempts) => {
  const hook = await hooked(format, receiver.inbox(status));
  await ok(room.say("A", "First"));
  await hook.settles({ status: "retrying" });
  await ok(room.say("A", "Second"));
  await pauseOf(hook);
  expect(await hook.view()).toMatchObject({ status: "active", deliveries: [{ attempt_count: attempts }, {}] });
});

test.each([
  ["discord", 404],
  ["discord", 401],
  ["slack", 404],
  ["slack", 403],
])("%s is not called again after a %i", async (format, status) => {
  const hook = await hooked(format, receiver.inbox(status));
  for (const words of ["One", "Two", "Three"]) await ok(room.say("A", words));
  await expect.poll(hook.view).toMatchObject({ status: "disabled" });
  expect((await hook.view()).deliveries.filter((each) => each.next_attempt_at)).toEqual([]);
  expect(hook.received()).toHaveLength(1);
});

test("a message that a service refuses is not sent again, and does not stop the next", async () => {
  const hook = await hooked("discord", receiver.inbox(400));
  await ok(room.say("A", "Refused"));
  await hook.settles({ status: "failed", attempt_count: 1 });
  await server.advanceClock(2 * DAY);
  hook.answerWith(200);
  await ok(room.say("A", "Taken"));
  await hook.settles({ status: "delivered" });
});

test.each(["/api", "/api/v6", "/api/v10"])("Discord's %s/webhooks is called at version 10", async (prefix) => {
  const inbox = receiver.inbox(200, "/api/v10/webhooks/1/token");
  const hook = await hooked("discord", { ...inbox, url: `${inbox.url.replace("/api/v10", prefix)}?thread_id=2` });
  await ok(room.say("A", "Hello"));
  expect((await hook.receives(1))[0].url).toBe("/api/v10/webhooks/1/token?thread_id=2&wait=true");
});

test("a late 404 from the old address does not disable the new one", async () => {
  let answer;
  const hook = await hooked(
    "discord",
    receiver.inbox((response) => (answer = response)),
  );
  await ok(room.say("A", "Hello"));
  await hook.receives(1);
  await ok(hook.patch({ url: receiver.inbox().url }));
  answer.writeHead(404).end();
  await hook.settles({ status: "failed" });
  expect((await hook.view()).status).toBe("active");
});
