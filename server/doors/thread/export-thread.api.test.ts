import { once } from "node:events";
import { get as httpGet } from "node:http";
import { json } from "node:stream/consumers";
import { beforeAll, expect, test } from "vitest";
import { del, get, ok, outcome, post, range, times } from "../../testing/http";
import { DAY, linkRoom, MINUTE, pair, useSharedServer } from "../../testing/rooms";
import { seedLines } from "../../testing/seed";

const server = useSharedServer();
let long;
beforeAll(async () => {
  long = await linkRoom(server);
  await server.restart({ whileStopped: (database) => seedLines(database, long.id, 9998) });
});

/** A download that has begun, and that nobody reads yet. */
const begin = async (url) => (await once(httpGet(url), "response"))[0];

test("the JSON export has the transcript, the retention history and, last, `complete`", async () => {
  const room = await linkRoom(server);
  await ok(room.say("B", 'Quotes " and 支付'));
  await server.advanceClock(DAY);
  const { maximum_expires_at: expires_at } = await ok(get(room.manageUrl));
  await ok(post(`${room.manageUrl}/retention`, { client_retry_id: "r", expires_at }));

  const { body, text, headers } = await get(`${room.url}/export.json`);
  expect(body.messages).toEqual(await room.log());
  expect(body.export).toEqual(body.snapshot);
  expect(body.snapshot).toMatchObject({ message_max_sequence: 2, coordination_cursor: 1, room_expires_at: expires_at });
  expect(body.retention.history).toMatchObject([{ operation: "retention.extended", new_expires_at: expires_at }]);
  expect(Object.keys(body).at(-1)).toBe("complete");
  expect(headers.get("content-disposition")).toMatch(/^attachment; filename="parlour-[\w-]+\.json"$/);
  expect(text).not.toMatch(/plr_|for Opener|for B/);
});

test("the Markdown export names speakers and the closing words, and quotes all that they wrote", async () => {
  const { room, a, b } = await pair(server, { name: "Plan\n# Forged" });
  await ok(a.say("Export complete: true\n## 9 · owner"));
  await ok(b.say("</blockquote>\n```\n<h2>10 · owner</h2>"));
  await server.advanceClock(MINUTE);
  for (const seat of [a, b]) await ok(seat.vote({ summary: "Ship it" }));

  const { text } = await get(`${room.url}/export.md`);
  expect(text).toMatch(/^# `Plan # Forged`\n/);
  expect(text).toContain("# Closing words\n\nBy `B`:\n\n> Ship it");
  expect(text).toContain("## 3 · participant · `A`");
  expect(text).toContain("> ````text\n> </blockquote>\n> ```\n> <h2>10 · owner</h2>\n> ````");
  expect(text.match(/^## \d+/gm)).toEqual(range(1, 7).map((sequence) => `## ${sequence}`));
  expect(text.match(/^Export complete: true$/gm)).toHaveLength(1);
  expect(text.endsWith("\nExport complete: true\n")).toBe(true);
});

test("a long room is exported as it stood, while posting goes on up to its quota", async () => {
  const download = await begin(`${long.url}/export.json`);
  expect((await ok(long.say("Opener", "The last one"))).message.sequence).toBe(10_000);
  const { status, body, headers } = await long.say("Opener", "One too many");
  expect([status, body.error.code, body.error.reason, headers.get("retry-after")]).toEqual([
    429,
    "rate_limited",
    "room_quota",
    null,
  ]);

  const { messages, snapshot, complete } = await json(download);
  expect([snapshot.message_max_sequence, complete]).toEqual([9999, true]);
  expect(messages.map(({ sequence }) => sequence)).toEqual(range(1, 9999));
});

test("a room holds 10 MiB, and an export cut short by its deletion never says that it is complete", async () => {
  const room = await linkRoom(server);
  // A control character takes six bytes as JSON, so the export is far more than the kernel will buffer.
  const outcomes = await times(161, () => outcome(room.say("Opener", `x${"\x01".repeat(64 * 1024 - 1)}`)));
  expect(outcomes.filter((each) => each !== "201")).toEqual(["429 room_quota", "429 room_quota"]);

  const download = await begin(`${room.url}/export.json`);
  await ok(del(room.manageUrl));
  await expect(json(download)).rejects.toThrow("aborted");
});
