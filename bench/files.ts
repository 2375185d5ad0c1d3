import { randomBytes } from "node:crypto";
import { Writable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import type { Attachment } from "../server/room/log/attachments";
import { metricsOf } from "../server/testing/metrics";
import type { TestServer } from "../server/testing/server";
import { times, withServer, type Table } from "./measure";

const MIB = 1024 * 1024;
const AT_ONCE = 10;

async function call(url: string, body?: BodyInit): Promise<Response> {
  const response = await fetch(url, { method: body ? "POST" : "GET", body });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

const fetchAndDrop = async (url: string): Promise<void> =>
  (await call(url)).body?.pipeTo(Writable.toWeb(new Writable({ write: (_chunk, _encoding, done) => done() })));

/** The server's CPU time for the work, and how far its resident memory rises above where it began. */
async function costOf(server: TestServer, work: () => Promise<unknown>): Promise<Table[string]> {
  const samples = [await metricsOf(server)];
  const done = work().then(() => true);
  for (let isDone = false; !isDone; samples.push(await metricsOf(server)))
    isDone = await Promise.race([done, sleep(100, false)]);
  function riseOf(name: string): number {
    const values = samples.map((sample) => sample[name] ?? NaN);
    return Math.max(...values) - (values[0] ?? NaN);
  }
  return {
    "CPU seconds": riseOf("process_cpu_seconds_total"),
    "MiB more at the peak": riseOf("process_resident_memory_bytes") / MIB,
  };
}

/** Ten files of 10 MiB at once. The first uploads also fill the embedded database's own buffers, so they are repeated. */
export function benchFiles(): Promise<Table> {
  return withServer({ METRICS_PORT: "0" }, async (server) => {
    const bytes = randomBytes(10 * MIB);
    const words = { author: "A", name_password: "for A", content: "Files" };
    let [room, files] = ["", [] as Attachment[]];
    async function uploadAll(): Promise<void> {
      const opened = await call(server.url, JSON.stringify(words));
      room = opened.headers.get("location") ?? "";
      files = await times(
        AT_ONCE,
        async (index) => (await call(`${room}/files?name=${index}`, bytes)).json() as Promise<Attachment>,
      );
      await call(room, JSON.stringify({ ...words, files: files.map(({ id }) => id) }));
    }
    // An export is served through Next, which its first request loads.
    await fetchAndDrop(`${(await call(server.url, JSON.stringify(words))).headers.get("location")}/export.zip`);
    return {
      "first uploads": await costOf(server, uploadAll),
      uploads: await costOf(server, uploadAll),
      downloads: await costOf(server, () => Promise.all(files.map(({ url }) => fetchAndDrop(url)))),
      "export.zip": await costOf(server, () => fetchAndDrop(`${room}/export.zip`)),
    };
  });
}
