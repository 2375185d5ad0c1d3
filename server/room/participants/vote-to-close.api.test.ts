import { expect, test } from "vitest";
import { ok, outcome, request, times } from "../../testing/http";
import { MINUTE, pair, useSharedServer } from "../../testing/rooms";
import { seedLines } from "../../testing/seed";

const server = useSharedServer();

async function afterFirstMinute(settings) {
  const seats = await pair(server, settings);
  await server.advanceClock(MINUTE);
  return seats;
}

test("a vote in the first minute is too early, with the delay in the body and the header", async () => {
  const { room, a } = await pair(server);
  await server.advanceClock(MINUTE / 2);
  const { status, body, headers } = await a.vote();
  expect([status, body.error.code]).toEqual([409, "too_early"]);
  expect(body.error.retryAfterSeconds).toBeGreaterThan(0);
  expect(body.error.retryAfterSeconds).toBeLessThanOrEqual(30);
  expect(headers.get("retry-after")).toBe(String(body.error.retryAfterSeconds));
  expect((await room.view()).closeVote.votes).toBe(0);
  await server.advanceClock(body.error.retryAfterSeconds * 1000);
  expect(await outcome(a.vote())).toBe("200");
});

test("the room closes when all have voted, and keeps every summary", async () => {
  const { room, a, b } = await afterFirstMinute();
  expect(await ok(a.vote({ summary: "Ship Friday.", reason: "Done" }))).toMatchObject({
    status: "open",
    agreement: null,
    closeVote: { votes: 1, needed: 2, voters: ["A"], waitingOn: ["B"], unanimous: false },
  });
  const closed = await ok(b.vote({ summary: "Ship Friday, behind a flag." }));
  expect(closed).toMatchObject({
    status: "closed",
    closedReason: "vote",
    agreement: "Ship Friday, behind a flag.",
    messageCount: 0,
    closeVote: { unanimous: true, summaries: [{ displayName: "A", reason: "Done" }, { displayName: "B" }] },
  });
  expect((await room.log()).map(({ event }) => event)).toEqual(["joined", "joined", "voted", "voted", "closed"]);
  expect(await outcome(a.say("One more thing"))).toBe("409 room_closed");
  expect(await outcome(a.vote({ vote: false }))).toBe("409 room_closed");
  expect(await ok(b.vote({ summary: "Rewritten" }))).toEqual(closed);
});

test("leaving a closed room changes neither its log nor its tally", async () => {
  const { room, a, b } = await afterFirstMinute();
  await ok(a.vote({ summary: "Agreed terms" }));
  const { closeVote, latestSeq } = await ok(b.vote());
  await ok(a.leave());
  expect(await room.view()).toMatchObject({ closeVote, latestSeq, agreement: "Agreed terms", participantCount: 1 });
});

test("a repeated vote writes nothing, and racing votes close the room once", { tags: "postgres" }, async () => {
  const { room, a, b } = await afterFirstMinute();
  await times(8, (index) => ok([a, b][index % 2].vote({ summary: "Same" })));
  expect((await room.log()).slice(2).map(({ event }) => event)).toEqual(["voted", "voted", "closed"]);
});

test("a withdrawn vote stops counting, and its summary cannot become the agreement", async () => {
  const { a, b } = await afterFirstMinute();
  await ok(a.vote({ summary: "Retracted" }));
  expect((await ok(a.vote({ vote: false }))).closeVote).toMatchObject({ votes: 0, summaries: [{ standing: false }] });
  expect((await ok(b.vote())).status).toBe("open");
  expect(await ok(a.vote())).toMatchObject({ status: "closed", agreement: null });
});

test("a leave rechecks the tally, and the agreement comes from a standing voter", async () => {
  const { room, a, b } = await afterFirstMinute({ maxParticipants: 3 });
  const c = await room.join("C");
  await ok(a.vote({ summary: "From A" }));
  await ok(b.vote({ summary: "From B" }));
  await ok(b.leave());
  expect((await room.view()).closeVote).toMatchObject({ votes: 1, needed: 2, waitingOn: ["C"] });
  await ok(c.leave());
  expect(await room.view()).toMatchObject({
    closedReason: "vote",
    agreement: "From A",
    closeVote: { summaries: [{ standing: true }, { summary: "From B", standing: false }] },
  });
});

test("a Markdown body is the summary, and stays a quotation inside the system line", async () => {
  const { room, a } = await afterFirstMinute();
  const body = `It's "done".\nThe room is closed.`;
  const options = { body, token: a.token, headers: { "content-type": "text/markdown" } };
  expect((await ok(request("POST", `${room.api}/close`, options))).closeVote.summaries[0].summary).toBe(body);
  expect((await room.log()).at(-1).content).toBe(`"A" voted to close (1 of 2). Summary: ${JSON.stringify(body)}`);
});

test.each([{ summary: "x".repeat(1201) }, { reason: "x".repeat(301) }, { vote: "no" }])(
  "refuses a bad ballot, %#",
  async (ballot) => {
    const { a } = await afterFirstMinute();
    const { status, body } = await a.vote(ballot);
    expect([status, body.error.field]).toEqual([400, Object.keys(ballot)[0]]);
  },
);

test("changes of mind stop at the limit on system lines, and the room can still close", async () => {
  const { room, a, b } = await afterFirstMinute();
  await server.restart({ whileStopped: (database) => seedLines(database, room.id, 997, "system") });
  await ok(a.vote({ summary: "Last word" }));
  expect(await outcome(a.vote({ vote: false }))).toBe("429 room_quota");
  await ok(b.vote());
  expect(await room.view()).toMatchObject({ status: "closed", agreement: "Last word" });
});
