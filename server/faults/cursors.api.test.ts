// @module-tag postgres
import { randomUUID } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { callDoor, findMyPlace, POSTS, READING_DOORS, READS } from "../testing/follower";
import { ok, post, range, times } from "../testing/http";
import { connectMcp } from "../testing/mcp";
import { linkRoom, seatedRoom, useSharedServer } from "../testing/rooms";
import { seatPage } from "../testing/seats";

// The model is a list of each room's lines, and the set that the follower has been shown. Whatever cursor it is handed,
// at whatever door, must have nothing unseen behind it.

const SEED = Number(process.env.CURSOR_SEED ?? 1);
const RUNS = Number(process.env.CURSOR_RUNS ?? 6);
const server = useSharedServer();

const optional = (...values) => fc.constantFrom(undefined, ...values);
const speech = fc.record({
  room: fc.nat(1),
  // Four long lines overflow an MCP result, and the longest overflows one alone.
  size: fc.constantFrom(1, 1, 8000, 8000, 8000, 60_000),
  toFollower: fc.boolean(),
  count: fc.constantFrom(1, 1, 1, 2, 4),
  inCorner: fc.constantFrom(false, false, false, true),
});
const step = fc.record({
  before: fc.array(speech, { maxLength: 2 }),
  room: fc.nat(1),
  door: fc.oneof(fc.constantFrom(...READING_DOORS, "me", "filter"), fc.constantFrom(...Object.keys(POSTS))),
  limit: optional(1, 3, 100),
  wait: optional(0, 0.005),
  wake: optional("addressed"),
  sendsCursor: fc.boolean(),
  /** The reply is lost, and this is said before the follower calls again. */
  lost: fc.option(fc.array(speech, { maxLength: 2 }), { freq: 2, nil: undefined }),
  filtered: fc.record({
    door: fc.constantFrom(...Object.keys(READS)),
    filter: fc.constantFrom({ from: "Opener" }, { to: "Follower" }, { q: "needle" }, { last: 2 }),
  }),
});
const story = fc.record({
  steps: fc.array(step, { minLength: 14, maxLength: 20, size: "max" }),
  /** A follower that repeats every lost call may leave its cursor to the server. Any other must send it. */
  retries: fc.constantFrom(true, true, false),
  hasLinkToken: fc.boolean(),
  backlog: fc.constantFrom(0, 0, 0, 105),
  lastDoor: fc.constantFrom(...READING_DOORS),
});

const said = (room, count, inCorner) => [{ room, count, inCorner, size: 8000 }];
/** The repeat of a lost call has less room than the first attempt had. */
const SQUEEZED = [
  { door: "mcpInbox", lost: said(1, 1) },
  { door: "mcpPost", lost: said(0, 2, true) },
].map((squeezed) => {
  const steps = [
    { before: [], room: 0, door: "inbox" },
    { before: said(0, 3), room: 0, ...squeezed },
  ];
  return [{ steps, retries: true, hasLinkToken: true, backlog: 0, lastDoor: "inbox" }];
});

async function placeIn(room, say, joins) {
  const joined = joins ? await ok(post(`${room.api}/join`, { displayName: "Follower" })) : undefined;
  if (!joins) await ok(room.say("Follower", "Here"));
  return {
    room: { ...room, lines: await room.log() },
    say,
    token: joined?.participantToken,
    password: "for Follower",
    person: joined && seatPage(server, room, joined.seatUrl),
    ...{ cursor: 0, seen: new Set(), cornerCursor: 0, told: 0, heard: new Set() },
  };
}

async function openPlaces(hasLinkToken) {
  const [seated, link] = [await seatedRoom(server, { maxMessages: 2000 }), await linkRoom(server)];
  const opener = await seated.join("Opener");
  return [
    await placeIn(seated, (content, more) => opener.say(content.slice(0, 8000), more), true),
    await placeIn(link, (content, more) => link.say("Opener", content, more), hasLinkToken),
  ];
}

/** The model's copy of the log is read with no token, which moves no cursor. */
async function refresh({ room }) {
  const { messages } = await (await fetch(`${room.url}?after=${room.lines.length}&wait=0`)).json();
  room.lines.push(...messages);
}

async function speak(places, speeches) {
  for (const { room, size, toFollower, count, inCorner } of speeches) {
    const place = places[room];
    const content = (toFollower ? "hay " : "needle ").padEnd(size, "x");
    if (inCorner && place.person) {
      await times(count, () => ok(place.person.tell(content.slice(0, 8000))));
      place.told += count;
    } else await times(count, () => ok(place.say(content, toFollower ? { to: ["Follower"] } : {})));
  }
  await Promise.all(places.map(refresh));
}

const seqOf = ({ seq, sequence }) => seq ?? sequence;

function hearCorner(place, corner = [], door) {
  for (const { seq } of corner) place.heard.add(seq);
  place.cornerCursor = Math.max(corner.at(-1)?.seq ?? 0, place.cornerCursor);
  expect(
    range(1, place.cornerCursor).filter((seq) => !place.heard.has(seq)),
    `${door} skipped the person's words`,
  ).toEqual([]);
}

const isOwn = ({ author, event, content }) => author === "Follower" || (event && content.startsWith('"Follower"'));
const unseenBehind = ({ room, seen }, cursor) =>
  room.lines.slice(0, cursor).flatMap((line) => (seen.has(line.sequence) || isOwn(line) ? [] : line.sequence));

/** The next post that sends no cursor would start here. */
async function checkRemembered(place, door) {
  const { readThrough } = (await place.room.view()).participants.find(({ displayName }) => displayName === "Follower");
  expect(unseenBehind(place, readThrough), `after ${door}, the server remembers ${readThrough}`).toEqual([]);
}

function take(place, { lines, next, corner }, door) {
  for (const line of lines) place.seen.add(seqOf(line));
  expect(unseenBehind(place, next), `${door} went from ${place.cursor} to ${next}`).toEqual([]);
  expect(next).toBeLessThanOrEqual(place.room.lines.length);
  place.cursor = next;
  hearCorner(place, corner, door);
}

/** Following a filtered read's own cursors gives every match once. The follower's place stays where it was. */
async function search(place, { door, filter }, call) {
  const { lines } = place.room;
  const matches = ({ author, to, content }) =>
    filter.from ? author === filter.from : filter.to ? to?.includes(filter.to) : content.includes(filter.q);
  const found = [];
  for (let cursor = 0; cursor < lines.length;) {
    const page = await READS[door](
      { ...place, cursor },
      { ...call, limit: lines.length > 50 ? 40 : call.limit, filter },
    );
    expect(page.next, `${door} made no progress`).toBeGreaterThan(cursor);
    found.push(...page.lines.map(seqOf));
    cursor = page.next;
    hearCorner(place, page.corner, door);
  }
  expect(found, `${door} ${JSON.stringify(filter)}`).toEqual(
    (filter.last ? lines.slice(-2) : lines.filter(matches)).map(seqOf),
  );
}

/** MCP takes no cursor for the corner, so after a lost reply its follower asks for the person's words again. */
async function recoverCorners(places, door) {
  if (!door.startsWith("mcp")) return;
  for (const place of places.filter(({ token, mayHaveLost }) => token && mayHaveLost)) {
    hearCorner(place, (await findMyPlace(place)).corner, "me");
    place.mayHaveLost = false;
  }
}

async function play(places, retries, { before, room, door, sendsCursor, lost, filtered, ...options }) {
  const place = places[room];
  await speak(places, before);
  await recoverCorners(places, door === "filter" ? filtered.door : door);
  if (door === "filter") return search(place, filtered, options);
  if (door === "me") return retries && place.token && take(place, await findMyPlace(place), door);
  const call = { ...options, key: randomUUID(), since: sendsCursor || !retries ? place.cursor : undefined };
  if (lost) {
    await callDoor(door, place, places, call);
    for (const each of places) each.mayHaveLost = true;
    await speak(places, lost);
    if (!retries) return;
    await recoverCorners(places, door);
  }
  const answers = await callDoor(door, place, places, call);
  await refresh(place);
  for (const [answered, handed] of answers) take(answered, handed, door);
}

async function drain(places, door, call) {
  await recoverCorners(places, door);
  for (const place of places) {
    // A stream or a socket does not carry the corner.
    const isFeed = door === "stream" || door === "socket";
    const left = () =>
      places.reduce(
        (sum, { room, cursor, told, cornerCursor }) => sum + room.lines.length - cursor + told - cornerCursor,
        0,
      );
    while (place.cursor < place.room.lines.length || (!isFeed && place.cornerCursor < place.told)) {
      const before = left();
      for (const [answered, handed] of await callDoor(door, place, places, call)) take(answered, handed, door);
      expect(left(), `${door} made no progress`).toBeLessThan(before);
    }
  }
}

test(
  "whoever follows the cursors sees every line, through any doors, limits, filters and lost replies",
  { timeout: RUNS * 30_000 },
  async () => {
    const { use } = await connectMcp(server);
    const property = fc.asyncProperty(fc.noBias(story), async ({ steps, retries, hasLinkToken, backlog, lastDoor }) => {
      const places = await openPlaces(hasLinkToken);
      await speak(places, [{ room: 0, size: 1, count: backlog }]);
      for (const each of steps) {
        await play(places, retries, { ...each, use });
        if (retries) await Promise.all(places.map((place) => checkRemembered(place, each.door)));
      }
      await speak(places, []);
      await drain(places, lastDoor, { use });
    });
    await fc.assert(property, { seed: SEED, numRuns: RUNS + SQUEEZED.length, examples: SQUEEZED, endOnFailure: true });
  },
);
