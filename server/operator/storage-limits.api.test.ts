// @module-tag postgres
import { describe, expect, test } from "vitest";
import { writeOf } from "../accounts/meter-call";
import { bytesIn } from "../platform/byte-sizes";
import { readConfig } from "../platform/config";
import { browser, organization, PASSWORD } from "../testing/accounts";
import { claim } from "../testing/claims";
import { del, get, ok, outcome, post, request, times, withKey } from "../testing/http";
import { DAY, linkRoom, pair, useServer } from "../testing/rooms";
import { signer } from "../testing/signers";
import { onPostgres, startServer } from "../testing/server";

const words = (bytes) => "x".repeat(bytes);
const upload = (room, bytes, options) =>
  request("POST", `${room.api}/files?name=a.bin`, { body: words(bytes), ...options });
const writeDocument = (room, { token }, text) =>
  request("PUT", `${room.api}/document`, { json: { text, baseVersion: 0 }, token });

/** Posts ever smaller messages until not even a short one fits. Gives the bytes that were taken. */
async function fill(say) {
  let taken = 0;
  for (const bytes of [40_000, 4000, 100]) while ((await say(words(bytes))).status === 201) taken += bytes;
  return taken;
}

test("sizes are read as people write them, and the defaults can be lifted", () => {
  expect(["1000", "500mb", "1.5 GiB", "2G", "lots", "-1", "1iB"].map(bytesIn)).toEqual([
    1000,
    5e8,
    1.5 * 2 ** 30,
    2e9,
    NaN,
    NaN,
    NaN,
  ]);
  expect(() => readConfig({ GUEST_QUOTA: "lots" })).toThrow("GUEST_QUOTA must be a size");
  expect(() => readConfig({ MIN_FREE_DISK: "lots" })).toThrow("MIN_FREE_DISK must be a size");
  expect(readConfig({}).storage).toEqual({ clientDaily: 2 * 2 ** 30, minFreeDisk: 64 * 2 ** 20 });
  expect(readConfig({ CLIENT_DAILY_BYTES: "off", MIN_FREE_DISK: "OFF" }).storage).toEqual({});
  expect(readConfig({ CLIENT_DAILY_BYTES: "1MB", RATE_LIMITS: "off" }).storage.clientDaily).toBeUndefined();
});

describe("with quotas and a daily limit", () => {
  const limits = { GUEST_QUOTA: "300KB", ORGANIZATION_QUOTA: "200KB", CLIENT_DAILY_BYTES: "1MB" };
  const server = useServer({ env: { ...limits, RATE_LIMITS: "on", TRUST_PROXY: "on" } });

  test("at the guests' quota nothing new is stored, the rest goes on, and a deletion makes space", async () => {
    const [{ room, a, b }, big] = [await pair(server), await linkRoom(server)];
    const { version } = await ok(writeDocument(room, a, words(20_000)));
    await ok(upload(room, 50_000, { token: a.token }));
    const first = await ok(big.say("A", "Once", {}, withKey("once")));
    // Posts that race, also on Postgres, cannot pass the quota together.
    const raced = await times(12, () => outcome(big.say("A", words(30_000))));
    expect(raced.filter((each) => each === "201")).toHaveLength(7);
    await fill((text) => big.say("A", text));

    const refused = await Promise.all(
      [
        a.say(words(500)),
        post(`${server.url}/`, { author: "A", content: "New" }),
        post(`${server.url}/api/v1/rooms`, { name: "New" }),
        post(`${big.api}/join`, { displayName: "Late" }),
        upload(room, 500, { token: a.token }),
        upload(room, 0, { token: a.token, body: new Blob([words(500)]).stream() }),
        request("PUT", `${room.api}/document`, { json: { text: words(500), baseVersion: version }, token: b.token }),
        post(`${room.api}/corner`, { content: words(500) }, { token: a.token }),
      ].map(outcome),
    );
    expect(refused).toEqual(refused.map(() => "429 storage_quota"));
    expect((await a.say(words(500))).body.error.message).toContain("All guests' rooms together may hold 300 KB");

    expect((await ok(big.say("A", "Once", {}, withKey("once")))).message.id).toBe(first.message.id);
    await ok(post(`${room.api}/document/approve`, { version }, { token: b.token }));
    await Promise.all([ok(get(`${big.url}/export.json`)), ok(a.leave())]);
    await ok(del(big.manageUrl));
    await ok(post(`${server.url}/`, { author: "A", content: words(5000) }));
    await ok(del(room.manageUrl));
  });

  test("an organization has a quota of its own, which a claim cannot get round", async () => {
    const [{ token }, other] = [await organization(server), await organization(server)];
    const [own, guests] = [await linkRoom(server), await linkRoom(server)];
    await ok(claim(own, token));
    expect(await fill((text) => own.say("A", text))).toBeGreaterThan(190_000);
    expect((await own.say("A", words(500))).body.error.message).toContain("An organization's rooms may hold 200 KB");
    await Promise.all([ok(guests.say("A", words(500))), ok(post(`${own.url}/manage/window`, { days: 1 }, { token }))]);
    expect(await outcome(claim(guests, token))).toBe("429 storage_quota");
    await ok(claim(guests, other.token));
  });

  test("a client's day is its own, is not refunded by deleting, and ends at midnight", async () => {
    const from = (address) => ({ headers: { "x-forwarded-for": address } });
    await server.advanceClock(DAY - (server.now() % DAY) + 1000);
    const outcomes = [];
    for (let round = 0; round < 5; round++) {
      const room = await linkRoom(server);
      outcomes.push(await outcome(upload(room, 240_000, from("192.0.2.1"))));
      await ok(del(room.manageUrl, from("192.0.2.1")));
    }
    expect(outcomes).toEqual(["201", "201", "201", "201", "429 daily_bytes_spent"]);
    const room = await linkRoom(server);
    const say = (address) => room.say("A", words(50_000), {}, from(address));
    expect((await say("192.0.2.1")).body.error.retry_after_seconds).toBeGreaterThan(86_000);
    await ok(say("192.0.2.2"));
    await server.advanceClock(DAY);
    await ok(say("192.0.2.1"));
  });
});

test("a withdrawal needs no allowance at all", async () => {
  const callOf = (approve) => writeOf("documents.approve", "192.0.2.1", async () => ({ version: 1, approve }));
  expect([await callOf(false), await callOf(true)]).toMatchObject([null, { isHousekeeping: true }]);
});

test.skipIf(onPostgres)(
  "below the floor of free disk, nothing new is stored, in a room or outside",
  async ({ onTestFinished }) => {
    const server = await startServer({ env: { MIN_FREE_DISK: "1KB" } });
    onTestFinished(() => server.stop());
    const [room, { owner, organizationId, tokenId }] = [await linkRoom(server), await organization(server)];
    const deal = await pair(server, { terms: [{ key: "price", min: 1, max: 9, step: 1 }] });
    const [a, b] = [deal.a, deal.b].map(({ token }) => signer(deal.room, { token }));
    for (const price of [1, 2]) await ok(a.write(price - 1, { values: { price } }));
    await ok(a.approve(2));
    server.env.MIN_FREE_DISK = "1000000TB";
    await server.restart();
    const refused = await Promise.all(
      [
        room.say("Opener", "More"),
        upload(room, 10),
        post(`${room.url}/webhooks`, { url: "https://example.com/hook" }),
        post(`${server.url}/api/v1/rooms`, { name: "New" }),
        owner.mutate("apps.create", { organizationId, name: "New" }),
        browser(server).mutate("accounts.signUp", { email: "a@example.com", name: "A", password: PASSWORD }),
      ].map(outcome),
    );
    expect(refused).toEqual(refused.map(() => "503 storage_full"));
    expect(await outcome(a.write(2, { values: { price: 3 } }))).toBe("503 storage_full");
    for (const step of [a.withdraw, a.approve, b.approve]) await ok(step(2));
    expect((await deal.room.view()).agreedVersion).toBe(2);
    await ok(owner.mutate("organizations.tokens.revoke", { organizationId, tokenId }));
    expect((await owner.signIn(owner.email)).status).toBe(200);
    await Promise.all([ok(get(`${server.url}/healthz`)), ok(get(`${room.url}/export.md`))]);
    await ok(del(room.manageUrl));
  },
);
