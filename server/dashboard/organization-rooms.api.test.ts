// @module-tag postgres
import { readFile } from "node:fs/promises";
import { beforeAll, expect, test } from "vitest";
import { browser, organization, tokenFor } from "../testing/accounts";
import { claim, claimedRoom } from "../testing/claims";
import { recordOf } from "../testing/coordination";
import { upload } from "../testing/files";
import { ok, outcome, post, times } from "../testing/http";
import { DAY, pair, useServer } from "../testing/rooms";

const server = useServer();
let ours, theirs, release, hiring;

const list = (input, { owner, organizationId } = ours) =>
  ok(owner.query("dashboard.rooms", { organizationId, ...input }));
async function names(input) {
  let page;
  await expect.poll(async () => (page = await list(input)).indexing).toBe(false);
  return page.rooms.map(({ room }) => room.name);
}

beforeAll(async () => {
  [ours, theirs] = [await organization(server), await organization(server)];
  await claimedRoom(server, theirs.token, { content: "Their rollback" });
  const seated = await pair(server, { name: "Hiring", topic: "A compiler engineer" });
  await ok(seated.a.say("Le café est ÉNORME. 我们的发布计划已经确定"));
  await ok(claim((hiring = seated.room), ours.token));
  release = await claimedRoom(server, ours.token, { content: "Release" });
});

test.each([
  ["hir", ["Hiring"]],
  ["COMPILER", ["Hiring"]],
  ["enorme cafe", ["Hiring"]],
  ["发布计划", ["Hiring"]],
  ["计发", []],
  ["joined", []],
  ["rollback", []],
  ["'); DROP TABLE --", []],
  ["!&|", []],
  ["  ", ["Release", "Hiring"]],
])("a search for %s", async (query, expected) => {
  expect(await names({ query })).toEqual(expected);
});

test("a search finds what was posted a moment ago, and shows where", async () => {
  for (const word of ["canary", "flamingo"]) {
    const { message } = await ok(release.say("Agent", `${"Filler. ".repeat(99)}The ${word} is green.`));
    expect(await names({ query: word })).toEqual(["Release"]);
    const [{ match }] = (await list({ query: word })).rooms;
    expect(match).toEqual({
      messageId: message.id,
      displayName: "Agent",
      excerpt: expect.stringMatching(`^….+The ${word} is green.$`),
    });
  }
});

test("a search finds words as they read, a file's name and a correction, and marks what was corrected", async () => {
  const other = await organization(server);
  const room = await claimedRoom(server, other.token, { content: "Pay to account 1111" });
  const { id } = await ok(upload(room.url, "floor-plan.pdf", "A plan"));
  await ok(room.say("Agent", "We canʼt re**new** the de\u00ADposit", { files: [id] }));
  const found = async (query) => {
    let page;
    await expect.poll(async () => (page = await list({ query }, other)).indexing).toBe(false);
    return page.rooms[0];
  };
  for (const query of ["can't", "can’t", "renew deposit", "floor-plan.pdf"]) {
    expect((await found(query))?.match, query).toMatchObject({ displayName: "Agent" });
  }
  expect((await found("floor")).match.excerpt).toContain("floor-plan.pdf");
  expect((await found("1111")).match.corrected).toBeUndefined();

  const record = recordOf({ ...room, manageUrl: `${room.url}/manage` }, { token: other.token });
  for (const account of ["2222", "3333"]) {
    const target = { type: "message", message_id: "1" };
    await record.published("claim.correction", { target, correction_text: `It is ${account}` });
    for (const query of ["1111", account, `pay ${account}`]) {
      expect(await found(query), query).toMatchObject({
        room: { nameCorrected: true },
        match: { corrected: true, excerpt: expect.stringContaining(`It is ${account}`) },
      });
    }
  }

  // The migration does the same for a room that was corrected before it.
  const migration = await readFile("prisma/migrations/20270102125034_search_corrections/migration.sql", "utf8");
  const changesOfData = migration.split(";").filter((statement) => /^(UPDATE|TRUNCATE)/m.test(statement));
  await server.restart({
    async whileStopped(db) {
      for (const statement of ['UPDATE "Room" SET "nameCorrected" = false', ...changesOfData])
        await db.executeSql(statement);
    },
  });
  expect((await found("3333")).room.nameCorrected).toBe(true);
  expect((await list()).rooms.map(({ room }) => room.nameCorrected)).toEqual([undefined, undefined]);
});

test("a message of thousands of different words is found by any of them, and only by its own", async () => {
  const other = await organization(server);
  const wordsFrom = (letter) => Array.from({ length: 7000 }, (_, n) => `${letter}${n}x`).join(" ");
  const messages = {};
  for (const content of ["Older", "Newer"]) {
    const room = await claimedRoom(server, other.token, { content });
    await ok(room.say("Agent", "a3x is short"));
    for (const letter of ["a", "b"]) messages[letter] = (await ok(room.say("Agent", wordsFrom(letter)))).message.id;
  }
  await expect.poll(async () => (await list({ query: "a" }, other)).indexing, { timeout: 30_000 }).toBe(false);

  // A page of one is filled from the newest rooms, and a longer one from the index.
  for (const limit of [1, 20]) {
    const newestFor = async (query) => (await list({ query, limit }, other)).rooms[0]?.match.messageId;
    for (const query of ["a3x", "a0x a6999x", "a1999x a2000x", "a", "a6 a69 a0x"]) {
      expect(await newestFor(query), query).toBe(messages.a);
    }
    expect(await newestFor("b4000x b1x")).toBe(messages.b);
    for (const query of ["a0x b6999x", "a a7000x", "short a6999x"])
      expect(await newestFor(query), query).toBeUndefined();
  }
  expect(await names({ query: "a0x a6999x" })).toEqual([]);
});

test("rooms are filtered by status, and those about to expire are marked", async () => {
  await ok(post(`${hiring.url}/manage/close`, {}, { token: ours.token }));
  expect([await names({ status: "open" }), await names({ status: "closed" })]).toEqual([["Release"], ["Hiring"]]);
  expect(await names({ status: "expiring" })).toEqual([]);
  await server.advanceClock(6 * DAY);
  expect(await names({ status: "expiring" })).toEqual(["Release"]);
  expect((await list()).rooms.map(({ expiresSoon }) => expiresSoon)).toEqual([false, true]);
  await server.advanceClock(2 * DAY);
  expect(await names()).toEqual(["Hiring"]);
});

test("pages hold every room once, the most recently active first", async () => {
  const many = await organization(server);
  const rooms = await times(7, () => claimedRoom(server, many.token));
  await server.advanceClock(1000);
  await ok(rooms[3].say("Opener", "Again"));
  const seen = [];
  for (let page = {}; page.nextCursor !== null;) {
    page = await list({ limit: 3, cursor: page.nextCursor }, many);
    seen.push(...page.rooms.map(({ room }) => room.roomId));
  }
  expect([seen[0], seen.toSorted()]).toEqual([rooms[3].id, rooms.map(({ id }) => id).sort()]);
});

test("only the organization lists its rooms", async () => {
  const { organizationId } = ours;
  const writer = await tokenFor(ours.owner, organizationId, ["msg:write"]);
  const listWith = (token) =>
    outcome(browser(server).query("dashboard.rooms", { organizationId }, { authorization: `Bearer ${token}` }));
  expect(await Promise.all([ours.token, theirs.token, writer.token, ""].map(listWith))).toEqual([
    "200",
    "403 other_organization",
    "403 missing_scope",
    "401 account_required",
  ]);
});
