import { randomBytes, randomUUID } from "node:crypto";
import { expect, onTestFinished } from "vitest";
import { download, sha256 } from "./files";
import { range } from "./http";
import { insist } from "./insist";
import { pushDevice } from "./notices";
import { MINUTE } from "./rooms";

const PARTIES = ["Seller", "Buyer"];
const VERSIONS = 2;
const agreedNotice = (version) => `Version ${version} of the document is agreed by "Seller" and "Buyer".`;

/**
 * Makes one agreement after another through a fault. In each room two parties, whose persons want notices by push, agree
 * to a version with a file and then to an amendment. `finish` checks that every version, approval, file and certificate is
 * there once, as it was acknowledged, and that both persons were told. The server needs `receiver.env`.
 */
export function startDeals({ url }, receiver) {
  const ending = new AbortController();
  const { signal } = ending;
  onTestFinished(() => ending.abort());
  const deals = [];
  let [isDealing, acknowledgedCount, fault] = [true, 0, undefined];

  async function send(method, path, token, body, headers = { "idempotency-key": randomUUID() }) {
    const authorization = token && { authorization: `Bearer ${token}` };
    const sent = Buffer.isBuffer(body) ? body : JSON.stringify(body);
    const reply = await insist(url + path, { method, headers: { ...headers, ...authorization }, body: sent, signal });
    acknowledgedCount++;
    return reply;
  }

  async function sit(roomId, displayName) {
    const joined = await send("POST", `/api/v1/rooms/${roomId}/join`, null, { displayName });
    const device = pushDevice(receiver.inbox(201));
    const [keyIn, json] = [({ seatUrl }) => seatUrl.split("/").at(-1), { "content-type": "application/json" }];
    const taken = await send("POST", "/api/trpc/seats.takeLink", keyIn(joined), { idempotencyKey: randomUUID() }, json);
    const key = keyIn(taken.result.data);
    await send("POST", "/api/trpc/notices.addPush", key, { roomId, ...device.subscription }, json);
    return { token: joined.participantToken, device };
  }

  async function agree(api, seats, version) {
    const { token } = seats[version % 2];
    const [text, bytes] = [`# Terms\n\n${randomUUID()}\n`, randomBytes(2000)];
    const file = await send("POST", `${api}/files?name=annex-${version}`, token, bytes);
    const written = await send("PUT", `${api}/document`, token, { baseVersion: version - 1, text, files: [file.id] });
    expect(written).toMatchObject({ version, sha256: sha256(text) });
    const approvals = await Promise.all(
      seats.map((seat) => send("POST", `${api}/document/approve`, seat.token, { version })),
    );
    const { certificate } = approvals.find(({ agreed }) => agreed);
    return { version, text, file: { id: file.id, sha256: sha256(bytes) }, certificate };
  }

  async function deal() {
    const { roomId } = await send("POST", "/api/v1/rooms", null, { name: "Deal" });
    const api = `/api/v1/rooms/${roomId}`;
    const seats = [await sit(roomId, PARTIES[0]), await sit(roomId, PARTIES[1])];
    const versions = [];
    for (const version of range(1, VERSIONS)) versions.push(await agree(api, seats, version));
    return { api: url + api, seats, versions };
  }

  async function check({ api, seats, versions }) {
    const read = (path) => insist(api + path, { signal });
    const parties = PARTIES.map((name) => ({ name, approved: true }));
    for (const { version, text, file, certificate } of versions) {
      const stored = { text, files: [file], parties, agreed: true, currentVersion: VERSIONS };
      expect(await read(`/document?version=${version}`)).toMatchObject(stored);
      expect(await read(`/certificate?version=${version}`)).toEqual({ jws: certificate, text });
      expect(sha256((await download(`${api}/files/${file.id}`)).bytes)).toBe(file.sha256);
    }
    const events = (await read("/messages?since=0")).messages.map(({ event }) => event);
    const round = ["written", "approved", "approved", "agreed"];
    expect(events).toEqual(["joined", "joined", ...versions.flatMap(() => round)]);
    // A notice may come twice, and one that a newer notice has replaced may never come.
    for (const { device } of seats) {
      const texts = () => device.notes().map(({ text }) => text);
      await expect.poll(texts).toContain(agreedNotice(VERSIONS));
      const possible = [`"${PARTIES[1]}" has taken a seat.`, ...range(1, VERSIONS).map(agreedNotice)];
      expect(possible).toEqual(expect.arrayContaining(texts()));
    }
  }

  const dealing = (async () => {
    while (isDealing) deals.push(await deal());
  })().catch((error) => signal.aborted || (fault = error));

  return {
    /** Resolves once this many more calls have been acknowledged. */
    async advance(count) {
      const wanted = acknowledgedCount + count;
      await expect.poll(() => fault ?? acknowledgedCount >= wanted, { interval: 5, timeout: 40_000 }).toBe(true);
    },
    /**
     * Pass the servers that still run. Their clocks move past the pause between notices, and past any lease that a
     * killed server held.
     */
    async finish(...servers) {
      isDealing = false;
      await dealing;
      expect(fault).toBeUndefined();
      for (const server of servers) await server.advanceClock(2 * MINUTE);
      for (const made of deals) await check(made);
      ending.abort();
    },
  };
}
