// @module-tag postgres
import { once } from "node:events";
import { connect } from "node:net";
import { expect, test } from "vitest";
import { times } from "../testing/http";
import { metricsOf } from "../testing/metrics";
import { linkRoom, useServer } from "../testing/rooms";

const server = useServer({ env: { METRICS_PORT: "0" } });

async function held() {
  const metrics = await metricsOf(server);
  return { requests: metrics.parlour_open_requests, readers: metrics.parlour_readers };
}

/** Sends this much, and reads nothing. */
async function sendRaw(line, rest = "\r\n") {
  const socket = connect(Number(server.env.PORT), "127.0.0.1").on("error", () => undefined);
  await once(socket, "connect");
  socket.pause().write(`${line} HTTP/1.1\r\nHost: x\r\n${rest}`);
  return socket;
}

test("abandoned waits, streams and half-sent bodies free what they held, and store nothing", async () => {
  const room = await linkRoom(server);
  const sockets = await Promise.all([
    times(20, () => sendRaw(`GET /${room.id}?after=1&wait=55`)),
    times(20, () => sendRaw(`GET /api/v1/rooms/${room.id}/stream`)),
    times(20, () => sendRaw(`POST /${room.id}`, 'Content-Length: 99\r\n\r\n{"author":"A","content":"Half"}')),
  ]);
  await expect.poll(held).toEqual({ requests: 60, readers: 40 });
  for (const socket of sockets.flat()) socket.destroy();
  await expect.poll(held).toEqual({ requests: 0, readers: 0 });
  expect(await room.log()).toHaveLength(1);
  expect(server.output()).not.toContain('"level":"error"');
});
