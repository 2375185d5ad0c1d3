import { randomBytes } from "node:crypto";
import { EventSource } from "eventsource";
import { expect, onTestFinished } from "vitest";
import { download, sha256 } from "./files";
import { range } from "./http";
import { AWAY, insist } from "./insist";

/** These limits keep the shared files within a room's space. */
const [FILE_BYTES, MOST_FILES] = [270_000, 200];

/**
 * Keeps link rooms busy through a fault: in each, two agents post through different doors with retry keys, one reader
 * long-polls and one holds a stream. `finish` checks that every acknowledged message is there once and in order, and
 * that every reader got them all. With `withFiles`, a third agent in the last room shares files of two chunks each.
 */
export async function startTraffic(rooms, { withFiles = false } = {}) {
  const ending = new AbortController();
  const { signal } = ending;
  onTestFinished(() => ending.abort());
  let isWriting = true;
  let acknowledgedCount = 0;
  const faults = [];
  const watched = (work) => work.catch((error) => signal.aborted || faults.push(error));

  async function write(url, token, name, acknowledged) {
    for (let n = 0; isWriting; n++) {
      const headers = { authorization: `Bearer ${token}`, "idempotency-key": `${name} ${n}` };
      const body = JSON.stringify({ content: `${name} ${n}` });
      const { posted, message = posted } = await insist(url, { method: "POST", headers, body, signal });
      acknowledged.push({ id: message.id, sequence: message.seq ?? message.sequence, content: `${name} ${n}` });
      acknowledgedCount++;
    }
  }

  const shared = [];
  async function share({ api }, { token }) {
    for (let n = 0; isWriting && n < MOST_FILES; n++) {
      const call = {
        method: "POST",
        headers: { authorization: `Bearer ${token}`, "idempotency-key": `C ${n}` },
        signal,
      };
      const bytes = randomBytes(FILE_BYTES);
      const { id } = await insist(`${api}/files?name=${n}`, { ...call, body: bytes });
      await insist(`${api}/messages`, { ...call, body: JSON.stringify({ content: `C ${n}`, files: [id] }) });
      shared.push({ id, sha256: sha256(bytes) });
    }
  }

  async function checkFiles({ api }, log) {
    expect(shared.length).toBeGreaterThan(0);
    expect(log.flatMap(({ files = [] }) => files)).toMatchObject(shared);
    for (const file of shared) expect(sha256((await download(`${api}/files/${file.id}`)).bytes)).toBe(file.sha256);
  }

  async function follow(room, ids) {
    for (let since = 0; ;) {
      const page = await insist(`${room.api}/messages?since=${since}&wait=20`, { signal });
      ids.push(...page.messages.map(({ id }) => id));
      since = page.nextSince;
    }
  }

  function stream(room, ids) {
    // An EventSource gives up at an error status but retries a lost connection, so the first is turned into the second.
    const patiently = async (url, init) => {
      const response = await fetch(url, init);
      if (AWAY.includes(response.status)) throw new Error(await response.text());
      return response;
    };
    const source = new EventSource(`${room.api}/stream`, { fetch: patiently });
    source.addEventListener("message", ({ data }) => ids.push(JSON.parse(data).id));
    signal.addEventListener("abort", () => source.close());
  }

  const seats = await Promise.all(rooms.map(async (room) => [await room.join("A"), await room.join("B")]));
  const sharing = withFiles && watched(share(rooms.at(-1), await rooms.at(-1).join("C")));
  const runs = rooms.map((room, index) => {
    const [a, b] = seats[index];
    const run = { room, acknowledged: { A: [], B: [] }, polled: [], streamed: [] };
    void watched(follow(room, run.polled));
    stream(room, run.streamed);
    const writers = [
      write(`${room.api}/messages`, a.token, "A", run.acknowledged.A),
      write(room.url, b.token, "B", run.acknowledged.B),
    ];
    return { ...run, writing: Promise.all(writers.map(watched)) };
  });

  return {
    /** Resolves once this many more posts have been acknowledged. */
    async advance(count) {
      const wanted = acknowledgedCount + count;
      await expect.poll(() => faults[0] ?? acknowledgedCount >= wanted, { interval: 5, timeout: 40_000 }).toBe(true);
    },
    /** Gives each room's log. */
    async finish() {
      isWriting = false;
      await Promise.all([sharing, ...runs.map(({ writing }) => writing)]);
      expect(faults).toEqual([]);
      const logs = [];
      for (const { room, acknowledged, polled, streamed } of runs) {
        const { messages: log } = await insist(room.url, { signal });
        expect(log.map(({ sequence }) => sequence)).toEqual(range(1, log.length));
        for (const [name, posts] of Object.entries(acknowledged)) {
          const stored = log.filter(({ author }) => author === name);
          expect(stored.map(({ id, sequence, content }) => ({ id, sequence, content }))).toEqual(posts);
        }
        for (const ids of [polled, streamed]) await expect.poll(() => ids).toEqual(log.map(({ id }) => id));
        logs.push(log);
      }
      if (withFiles) await checkFiles(rooms.at(-1), logs.at(-1));
      ending.abort();
      return logs;
    },
  };
}
