import { expect, test } from "vitest";
import { get, ok, outcome, range, times } from "../../testing/http";
import { listenToSocket } from "../../testing/listeners";
import { linkRoom, useSharedServer } from "../../testing/rooms";

const server = useSharedServer();

test("says where the room stands, then carries each new message", async () => {
  const room = await linkRoom(server);
  const live = await listenToSocket(`${room.url}/live`);
  const { message, expires_at } = await ok(room.say("B", "Hello"));
  await expect
    .poll(() => live.frames)
    .toEqual([
      { protocol_version: 1, type: "ready", latest_message: 1, expires_at: room.created.expires_at },
      { protocol_version: 1, type: "message.created", sequence: 2, latest_message: 2, expires_at, message },
    ]);
});

test("replays from `after` while posting goes on, with no gap or repeat", async () => {
  const room = await linkRoom(server);
  const say = (count) => times(count, (index) => ok(room.say("Opener", `Message ${index}`)));
  await say(30);
  const [live] = await Promise.all([listenToSocket(`${room.url}/live/?after=1`), say(30)]);
  await expect.poll(live.sequences).toEqual(range(2, 61));
});

test("closes at a client's frame, and at a restart, each with its code", async () => {
  const room = await linkRoom(server);
  const [talker, listener] = await times(2, () => listenToSocket(`${room.url}/live`));
  talker.socket.send("Hello");
  expect(await talker.closed).toBe(1008);
  await server.restart();
  expect(await listener.closed).toBe(1012);
});

test("refuses with an ordinary error", async () => {
  const room = await linkRoom(server);
  const refusal = (url) => outcome(listenToSocket(url));
  expect(await refusal(`${room.url}/live?after=x`)).toBe("400 invalid_request");
  expect(await refusal(`${room.url}/live?after=2`)).toBe("400 cursor_ahead");
  expect(await refusal(`${server.url}/${crypto.randomUUID()}/live`)).toBe("404 room_not_found");
  expect(await refusal(`${room.url}/elsewhere`)).toBe("404 route_not_found");
  expect(await outcome(get(`${room.url}/live`))).toBe("400 upgrade_required");
});
