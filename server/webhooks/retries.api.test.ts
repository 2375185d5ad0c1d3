import { randomUUID } from "node:crypto";
import { afterEach, expect, test } from "vitest";
import { del, get, ok, outcome, post } from "../testing/http";
import { DAY, linkRoom, MINUTE } from "../testing/rooms";
import { addWebhook, useHookedServer } from "../testing/webhooks";

const { server, receiver } = useHookedServer();
const HOUR = 60 * MINUTE;

let room;
afterEach(() => ok(del(room.manageUrl)));

/** An endpoint whose first delivery has failed once. */
async function failing(answer = 503) {
  room = await linkRoom(server);
  const hook = await addWebhook(room.url, receiver.inbox(answer));
  await ok(room.say("A", "Hello"));
  const delivery = await hook.settles({ status: "retrying", attempt_count: 1 });
  return { hook, delivery, again: (verb) => post(`${hook.address}/deliveries/${delivery.event_id}/${verb}`) };
}

test("retries after 30 s, doubling up to an hour, and recovers", async () => {
  const { hook, again, delivery: first } = await failing();
  expect(first).toMatchObject({
    failure_category: "http_status",
    completed_at: null,
    attempts: [{ status_code: 503 }],
  });
  expect(Date.parse(first.retry_expires_at) - Date.parse(first.created_at)).toBe(DAY);
  expect(await outcome(again("redeliver"))).toBe("409 delivery_not_failed");

  const delays = [];
  for (let delivery = first; delays.length < 9;) {
    delays.push((Date.parse(delivery.next_attempt_at) - Date.parse(delivery.attempts.at(-1).completed_at)) / 1000);
    // Two retries are left to the clock. The rest are brought forward, which keeps the schedule.
    if (delays.length <= 2) await server.advanceClock(delays.at(-1) * 1000);
    else expect((await again("retry")).status).toBe(202);
    delivery = await hook.settles({ status: "retrying", attempt_count: delays.length + 1 });
  }
  expect(delays).toEqual([30, 60, 120, 240, 480, 960, 1920, 3600, 3600]);
  expect(await hook.view()).toMatchObject({
    failure_started_at: first.attempts[0].completed_at,
    last_success_at: null,
  });

  hook.answerWith(204);
  await server.advanceClock(HOUR);
  const { completed_at } = await hook.settles({ status: "delivered", failure_category: null, next_attempt_at: null });
  expect(await hook.view()).toMatchObject({
    failure_started_at: null,
    recovered_at: completed_at,
    last_success_at: completed_at,
  });
  const timestamps = hook.received().map(({ headers }) => Number(headers["x-msg-timestamp"]));
  expect([timestamps.length, timestamps[1] - timestamps[0] >= 30]).toEqual([11, true]);
  expect([await outcome(again("redeliver")), await outcome(again("retry"))]).toEqual([
    "409 delivery_not_failed",
    "409 nothing_to_retry",
  ]);
});

test.each([
  ["redirect", (response) => response.writeHead(307, { location: "/elsewhere" }).end()],
  ["network_error", (response) => response.destroy()],
])("a %s is a failure", async (category, answer) => {
  expect((await failing(answer)).delivery.attempts).toMatchObject([
    { failure_category: category, cause: expect.any(String) },
  ]);
});

test("a day of failure disables the endpoint, and a failed delivery can still be sent once more", async () => {
  const { hook, again } = await failing();
  await server.advanceClock(23 * HOUR);
  await hook.settles({ status: "retrying", attempt_count: 2 });
  await ok(room.say("A", "Later"));
  await hook.settles({ status: "retrying", message_sequence: 3 });
  expect((await hook.view()).status).toBe("active");

  await server.advanceClock(HOUR + MINUTE);
  await hook.settles({ status: "cancelled", cancelled_at: expect.any(String) });
  await ok(room.say("A", "Unheard"));
  const oldest = async () => (await hook.view()).deliveries.at(-1);
  expect(await hook.view()).toMatchObject({
    status: "disabled",
    deliveries: [{ message_sequence: 3 }, { status: "failed", failure_category: "retry_window_expired" }],
  });

  let answer;
  hook.answerWith((response) => (answer = response));
  expect(await again("redeliver")).toMatchObject({ status: 202, body: { result: "queued" } });
  await expect.poll(() => answer).toBeDefined();
  expect(await again("redeliver")).toMatchObject({ status: 200, body: { result: "already_queued" } });
  answer.writeHead(500).end();
  await expect.poll(oldest).toMatchObject({ status: "failed", attempt_count: 3, next_attempt_at: null });

  hook.answerWith(200);
  await ok(again("redeliver"));
  await expect.poll(oldest).toMatchObject({ status: "delivered", attempt_count: 4 });
  expect((await hook.view()).status).toBe("disabled");
});

test("disabling cancels the queue, and enabling replays nothing", async () => {
  const { hook, again } = await failing();
  expect((await ok(post(`${hook.address}/disable`))).webhook).toMatchObject({
    status: "disabled",
    deliveries: [{ status: "cancelled" }],
  });
  await ok(room.say("A", "Unheard"));
  hook.answerWith(200);
  expect((await ok(post(`${hook.address}/enable`))).webhook).toMatchObject({
    status: "active",
    failure_started_at: null,
    disabled_at: null,
  });
  await server.advanceClock(MINUTE);
  await ok(room.say("A", "Heard"));
  await hook.settles({ status: "delivered" });
  await ok(again("retry"));
  expect((await hook.receives(3)).map(({ json }) => json.content)).toEqual(["Hello", "Heard", "Hello"]);
  expect(await outcome(post(`${hook.address}/deliveries/${randomUUID()}/redeliver`))).toBe("404 delivery_not_found");
});

test("a failed test is not retried and disables nothing, and the record lasts 7 days", async () => {
  room = await linkRoom(server);
  const hook = await addWebhook(room.url, receiver.inbox(500));
  await ok(post(`${hook.address}/test`));
  await expect.poll(hook.view).toMatchObject({
    event_deliveries: [{ status: "failed" }],
    last_failure_at: expect.any(String),
    failure_started_at: null,
  });
  await ok(hook.patch({ mentions: "Nobody" }));
  await server.advanceClock(4 * DAY);
  await ok(room.say("A", "Keeps the room"));
  await server.advanceClock(3 * DAY);
  expect(await hook.view()).toMatchObject({ status: "active", event_deliveries: [], last_failure_at: null });
});

test("a clock that steps back holds no delivery and stretches no wait", { tags: "postgres" }, async () => {
  const { hook } = await failing();
  const waiting = ok(get(`${room.url}?after=2&wait=1`));
  await server.advanceClock(-HOUR);
  expect(await waiting).toMatchObject({ timed_out: true });
  await expect
    .poll(async () => Date.parse((await hook.view()).deliveries[0].next_attempt_at) - server.now())
    .toBeLessThan(MINUTE);
  await ok(room.say("A", "Stamped an hour ahead"));
  await hook.receives(2);
});

test("410 disables the endpoint at once, until it is enabled again", async () => {
  const { hook } = await failing();
  hook.answerWith(410);
  await ok(room.say("A", "Again"));
  await expect.poll(hook.view).toMatchObject({
    status: "disabled",
    deliveries: [{ status: "failed", attempts: [{ status_code: 410 }] }, { status: "cancelled" }],
  });
  hook.answerWith(200);
  await ok(post(`${hook.address}/enable`));
  await ok(room.say("A", "Back"));
  await hook.settles({ status: "delivered" });
});

const pausing = (value) => (response) => response.writeHead(429, { "retry-after": value }).end();
const delayOf = ({ next_attempt_at: next, attempts }) =>
  (Date.parse(next) - Date.parse(attempts[0].completed_at)) / 1000;

test("Retry-After sets the next attempt, and holds back the endpoint's other deliveries", async () => {
  const { hook, delivery } = await failing(pausing("600"));
  expect(delayOf(delivery)).toBe(600);
  hook.answerWith(200);
  await ok(room.say("A", "Meanwhile"));
  await hook.settles({ status: "pending", attempt_count: 0, next_attempt_at: delivery.next_attempt_at });
  await server.advanceClock(10 * MINUTE);
  await hook.receives(3);
});

test.each([
  ["a date", (now) => new Date(now + 2 * HOUR).toUTCString(), 7200],
  ["sooner than the schedule", () => "20", 20],
  ["nonsense", () => "soon", 30],
])("Retry-After may be %s", async (_, valueAt, seconds) => {
  const { delivery } = await failing((response, received) =>
    pausing(valueAt(received.headers["webhook-timestamp"] * 1000))(response),
  );
  expect(Math.abs(delayOf(delivery) - seconds)).toBeLessThan(10);
});
