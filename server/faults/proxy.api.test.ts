// @module-tag postgres
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import WebSocket from "ws";
import { get, ok, times } from "../testing/http";
import { INSTANCE_HEADER, startNginx } from "../testing/nginx";
import { canRun } from "../testing/programs";
import { pair } from "../testing/rooms";
import { onPostgres, startServer } from "../testing/server";

/** Gives a call's status and the instance that answered it, without waiting for a stream's end. */
async function answerTo(url) {
  const { status, headers, body } = await fetch(url, { headers: { accept: "application/json, text/event-stream" } });
  await body.cancel();
  return [status, headers.get(INSTANCE_HEADER)];
}

async function answerToSocket(url) {
  const socket = new WebSocket(url.replace(/^http/, "ws"));
  const [[{ statusCode, headers }]] = await Promise.all([once(socket, "upgrade"), once(socket, "open")]);
  socket.terminate();
  return [statusCode, headers[INSTANCE_HEADER]];
}

test.runIf(onPostgres && canRun("nginx"))(
  "the manual's nginx keeps a room on one instance at every door, and moves it when that instance stops",
  async () => {
    const first = await startServer({ env: { TRUST_PROXY: "on" } });
    const servers = [first, await startServer({ env: { TRUST_PROXY: "on" }, alongside: first })];
    onTestFinished(() => Promise.all(servers.map((server) => server.stop())));
    const front = { url: await startNginx(servers, { keepsRooms: true }) };

    // Rooms are opened until each instance has one.
    const roomsByInstance = new Map();
    for (let count = 0; count < 4 || (roomsByInstance.size < 2 && count < 40); count++) {
      const made = await pair(front);
      const { room, a } = made;
      const posted = await a.say("Hello");
      const home = posted.headers.get(INSTANCE_HEADER);
      const follow = encodeURIComponent(JSON.stringify({ roomId: room.id }));
      const addresses = [
        ...["", "/messages?since=0", "/stream"].map((path) => room.api + path),
        ...[room.url, `${room.url}/messages/${posted.body.posted.id}`, room.manageUrl],
        `${front.url}/api/trpc/screen.follow?input=${follow}`,
      ];
      for (const url of addresses) expect(await answerTo(url), url).toEqual([200, home]);
      expect(await answerToSocket(`${room.url}/live`)).toEqual([101, home]);
      // The apps door refuses a call without a key, but only after nginx has placed it.
      expect(await answerTo(`${front.url}/v1/rooms/${room.id}/messages`)).toEqual([401, home]);
      roomsByInstance.set(home, made);
    }
    const hosts = servers.map(({ url }) => new URL(url).host);
    expect(new Set(roomsByInstance.keys())).toEqual(new Set(hosts));
    const unplaced = await times(40, () => answerTo(`${front.url}/healthz`));
    expect(new Set(unplaced.map(([, instance]) => instance))).toEqual(new Set(hosts));

    await first.halt("SIGKILL");
    const { room, b } = roomsByInstance.get(hosts[0]);
    await ok(b.say("Moved"));
    const { messages } = await ok(get(`${room.api}/messages?since=2`));
    expect(messages.map(({ content }) => content)).toEqual(["Hello", "Moved"]);
  },
);
