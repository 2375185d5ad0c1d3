import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { TestServer } from "../server/testing/server";
import { call, openPair, send, TEXT } from "./client";
import { percentile, timed, times, withServer, type Table } from "./measure";
import { postsDuring } from "./stalls";

/** A page of these has 2,000 characters, so the longest document has a hundred. */
const CLAUSE = TEXT.slice(0, 115);
const CLAUSES_PER_PAGE = 16;

const LOADS: Record<string, { rooms: number; pages: number; files?: number }> = {
  "the first PDF": { rooms: 1, pages: 1 },
  "one page": { rooms: 1, pages: 1 },
  "10 pages": { rooms: 1, pages: 10 },
  "100 pages": { rooms: 1, pages: 100 },
  "100 agreements at once": { rooms: 100, pages: 1 },
  "9 files of 10 MB": { rooms: 1, pages: 1, files: 9 },
};

/** Returns the address of the new agreement's PDF. */
async function agree(server: TestServer, pages: number, fileCount = 0): Promise<string> {
  const { api, tokens } = await openPair(server);
  const text = Array.from({ length: pages * CLAUSES_PER_PAGE }, (_, n) => `1.${n} ${CLAUSE}`).join("\n\n");
  const files = await times(fileCount, async () => {
    const upload = { headers: { authorization: `Bearer ${tokens[0]}` }, body: randomBytes(1e7) };
    const reply = await send(`${api}/files?name=plan`, { method: "POST", ...upload });
    return ((await reply.json()) as { id: string }).id;
  });
  await call(`${api}/document`, { method: "PUT", json: { baseVersion: 0, text, files }, token: tokens[0] });
  for (const token of tokens) await call(`${api}/document/approve`, { json: { version: 1 }, token });
  return `${api}/agreement.pdf`;
}

async function download(url: string): Promise<void> {
  const reply = await fetch(url);
  if (reply.ok) return reply.body?.pipeTo(new WritableStream());
  const body = await reply.text();
  if (body.includes("still being made")) return download(url);
  throw new Error(`GET ${url}: ${reply.status} ${body}`);
}

/** The memory of each of the server's background processes, in MiB, by process id. */
function backgroundOf(server: TestServer): [number, number][] {
  const lines = execFileSync("ps", ["-A", "-o", "ppid=,pid=,rss="], { encoding: "utf8" }).trim().split("\n");
  return lines.flatMap((line): [number, number][] => {
    const [parent, pid = 0, kib = 0] = line.trim().split(/\s+/).map(Number);
    return parent === server.pid() ? [[pid, kib / 1024]] : [];
  });
}

async function measure(server: TestServer, work: () => Promise<unknown>): Promise<Table[string]> {
  let ms = 0;
  const seen: [number, number][] = [];
  const watch = setInterval(() => seen.push(...backgroundOf(server)), 1000);
  const posts = await postsDuring(server, async () => void (ms = await timed(work)));
  clearInterval(watch);
  seen.push(...backgroundOf(server));
  return {
    "took (ms)": ms,
    "median post (ms)": percentile(posts, 0.5),
    "slowest post (ms)": percentile(posts, 1),
    processes: new Set(seen.map(([pid]) => pid)).size,
    "largest (MiB)": Math.max(0, ...seen.map(([, mib]) => mib)),
  };
}

export function benchPdfs(): Promise<Table> {
  return withServer({}, async (server) => {
    const table: Table = { "no PDF": await measure(server, () => sleep(3000)) };
    for (const [name, { rooms, pages, files }] of Object.entries(LOADS)) {
      const urls: string[] = [];
      while (urls.length < rooms) urls.push(await agree(server, pages, files));
      table[name] = await measure(server, () => Promise.all(urls.map(download)));
    }
    return table;
  });
}
