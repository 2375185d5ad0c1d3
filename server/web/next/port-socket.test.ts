import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { finished, pipeline } from "node:stream/promises";
import { setTimeout } from "node:timers/promises";
import { MessageChannel } from "node:worker_threads";
import { expect, test } from "vitest";
import { range } from "../../testing/http";
import { PortSocket } from "./port-socket";

function connection() {
  const { port1, port2 } = new MessageChannel();
  return [new PortSocket(port1), new PortSocket(port2)];
}

test("takes no more than its reader does, and loses nothing", async () => {
  const [writer, reader] = connection();
  const parts = range(1, 200).map((index) => randomBytes(index % 2 ? 7 : 40_000));
  const source = Readable.from(parts, { objectMode: false });
  const sent = pipeline(source, writer);
  await once(reader, "readable");
  await setTimeout(50);
  expect(reader.readableLength + writer.writableLength).toBeLessThan(300_000);
  expect(source.readableEnded).toBe(false);

  expect((await buffer(reader)).equals(Buffer.concat(parts))).toBe(true);
  await sent;
});

test("frees a blocked writer when the other end is cut", async () => {
  const [writer, reader] = connection();
  const written = new Promise((resolve) => writer.write(Buffer.alloc(1_000_000), resolve));
  writer.write("More");
  await once(reader, "readable");
  reader.destroy();
  await expect(finished(writer)).rejects.toThrow("The other thread has closed the connection.");
  await written;
});
