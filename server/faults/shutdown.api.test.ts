// @module-tag postgres
import { once } from "node:events";
import { connect } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { ok, times } from "../testing/http";
import { listenToSocket } from "../testing/listeners";
import { startReceiver } from "../testing/receiver";
import { linkRoom, pair } from "../testing/rooms";
import { startServer } from "../testing/server";
import { startTraffic } from "../testing/traffic";
import { addWebhook } from "../testing/webhooks";

test("SIGTERM answers waiting agents, finishes commits, and waits for no stuck client or receiver", async () => {
  const receiver = await startReceiver();
  onTestFinished(receiver.stop);
  const server = await startServer({ env: receiver.env });
  onTestFinished(() => server.stop());
  const { room, a, b } = await pair(server);
  const hook = await addWebhook(
    room.manageUrl,
    receiver.inbox(() => undefined),
  );
  const traffic = await startTraffic(await times(3, () => linkRoom(server)));

  const asking = a.say("Anyone?", { since: 2, waitForReply: 55 });
  await hook.receives(1);
  const reading = b.read("since=3&wait=55");
  await Promise.all([room.untilWaiting("A"), room.untilWaiting("B"), traffic.advance(30)]);
  const socket = await listenToSocket(`${room.url}/live`);
  const halfSent = connect(Number(server.env.PORT), "127.0.0.1").on("error", () => undefined);
  await once(halfSent, "connect");
  halfSent.write("POST / HTTP/1.1\r\nHost: x\r\nContent-Length: 100\r\n\r\n{");

  const logged = server.output().length;
  await server.halt("SIGTERM");
  expect(server.output().slice(logged)).toContain('"msg":"Stopped"');
  expect(await ok(asking)).toMatchObject({ posted: { seq: 3 }, replies: [], timedOut: true, nextSince: 3 });
  expect(await ok(reading)).toMatchObject({ messages: [], timedOut: true, nextSince: 3 });
  expect(await socket.closed).toBe(1012);

  await server.restart();
  await traffic.advance(30);
  await traffic.finish();
});
