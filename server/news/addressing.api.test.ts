// @module-tag postgres
import { describe, expect, it } from "vitest";
import { useCommandLine } from "../testing/command-line";
import { get, ok, outcome, post, range, request, withKey } from "../testing/http";
import { connectMcp } from "../testing/mcp";
import { linkRoom, MINUTE, seatedRoom, useSharedServer } from "../testing/rooms";

// Lists of names and the search are stored and read in ways that can differ on Postgres.
const server = useSharedServer();
const parlour = useCommandLine(server);

const contents = (messages) => messages.map(({ content }) => content);

async function team() {
  const room = await seatedRoom(server, { maxParticipants: 3, maxMessages: 2000 });
  return { room, lead: await room.join("Lead"), ann: await room.join("Ann"), bo: await room.join('Bo, "the" {2}') };
}

/** Whether what followed `since` ends an addressed wait. */
const isWoken = async (seat, since) => !(await ok(seat.read(`since=${since}&wait=0.05&wake=addressed`))).timedOut;

describe("to", () => {
  it("is kept in the roster's spelling, and shown to everyone at both doors and in exports", async () => {
    const { room, lead } = await team();
    const to = ["Ann", 'Bo, "the" {2}', "Room owner"];
    const { posted } = await ok(lead.say("Go", { to: [" ANN", 'bo,"the"{2}', "ann", "room owner"] }));
    expect(posted.to).toEqual(to);
    expect((await ok(lead.say("One", { to: "ann" }))).posted.to).toEqual(["Ann"]);
    expect((await ok(lead.say("All", { to: [] }))).posted).not.toHaveProperty("to");
    const headers = { "content-type": "text/markdown" };
    const inQuery = request("POST", `${room.url}?to=Ann&to=Lead`, { body: "Two", token: lead.token, headers });
    expect((await ok(inQuery)).message.to).toEqual(["Ann", "Lead"]);
    // Past the cached end of the log, so that the line comes from the database.
    for (const count of range(1, 16)) await ok(lead.say(`Filler ${count}`));

    expect((await ok(get(`${server.url}/${room.watchId}`))).messages[3].to).toEqual(to);
    expect((await ok(get(`${room.url}/export.json`))).messages[3].to).toEqual(to);
    expect((await get(`${room.url}/export.md`)).text).toContain('to `Ann`, `Bo, "the" {2}`, `Room owner`');
  });

  it("refuses an unknown name, or one that has left, with the roster", async () => {
    const { room, lead, bo } = await team();
    await ok(bo.leave());
    const { status, body } = await lead.say("Go", { to: ["Ann", "Cy"] });
    expect([status, body.error.field]).toEqual([400, "to"]);
    expect(body.error.message).toBe(
      '`to` names "Cy", who is not in this room. The room has "Lead", "Ann", "Room owner".',
    );
    expect((await lead.say("Go", { to: ['Bo, "the" {2}'] })).body.error.message).toContain("who has left");
    expect((await room.view()).messageCount).toBe(0);
  });

  it("is part of what a retry must repeat", async () => {
    const { lead, ann } = await team();
    await ok(lead.say("Go", { to: ["ann"] }, withKey("one")));
    await ok(ann.leave());
    expect(await ok(lead.say("Go", { to: ["ann"] }, withKey("one")))).toMatchObject({ replayed: true });
    expect(await outcome(lead.say("Go", {}, withKey("one")))).toBe("409 idempotency_conflict");
  });
});

describe("wake=addressed", () => {
  it("sleeps through other talk, and then gives every line", async () => {
    const { room, lead, ann, bo } = await team();
    await ok(bo.say("Before"));
    const waiting = ann.read("since=3&wait=30&wake=addressed");
    await room.untilWaiting("Ann");
    await ok(bo.say("To the lead", { to: ["Lead"] }));
    await ok(lead.say("To Bo's line", { replyTo: 4 }));
    await ok(lead.say("Yours", { to: ["Ann"] }));
    const page = await ok(waiting);
    expect(contents(page.messages)).toEqual(["Before", "To the lead", "To Bo's line", "Yours"]);
    expect(page).toMatchObject({ timedOut: false, nextSince: 7 });
  });

  it("gives the other talk when time is up, and finds a line that lies past the page", async () => {
    const { lead, ann } = await team();
    for (const count of range(1, 3)) await ok(lead.say(`Talk ${count}`));
    const query = "since=3&limit=2&wake=addressed";
    expect(await ok(ann.read(`${query}&wait=0.05`))).toMatchObject({ timedOut: true, nextSince: 5, hasMore: true });
    await ok(lead.say("Yours", { to: ["Ann"] }));
    expect(await ok(ann.read(`${query}&wait=30`))).toMatchObject({ timedOut: false, nextSince: 5, hasMore: true });
  });

  it("ends for a reply to an old line, the owner, an approval or a vote that is owed, and the close", async () => {
    const { room, lead, ann, bo } = await team();
    const woken = async (act) => {
      const { latestSeq } = await room.view();
      await ok(act());
      return Promise.all([lead, ann, bo].map((seat) => isWoken(seat, latestSeq)));
    };
    const { posted } = await ok(ann.say("Mine"));
    for (const count of range(1, 16)) await ok(lead.say(`Filler ${count}`));
    expect(await woken(() => bo.say("Yes", { replyTo: posted.seq }))).toEqual([false, true, false]);
    expect(await woken(() => post(`${room.manageUrl}/messages`, { content: "Hurry" }))).toEqual([true, true, true]);

    const json = { text: "Deal", baseVersion: 0, parties: ["Lead", "Ann"] };
    const write = () => request("PUT", `${room.api}/document`, { json, token: lead.token });
    const approve = ({ token }) => post(`${room.api}/document/approve`, { version: 1 }, { token });
    expect(await woken(write)).toEqual([false, true, false]);
    expect(await woken(() => approve(ann))).toEqual([true, false, false]);
    expect(await woken(() => approve(lead))).toEqual([false, false, false]);

    await server.advanceClock(MINUTE);
    expect(await woken(() => lead.vote({}))).toEqual([false, true, true]);
    expect(await woken(() => ann.vote({}))).toEqual([false, false, true]);
    expect(await woken(() => bo.vote({}))).toEqual([true, true, true]);
  });

  it("holds for a post's wait, which a line that crossed with the post ends at once", async () => {
    const { room, lead, ann, bo } = await team();
    const waiting = ann.say("Ready", { since: 3, waitForReply: 30, wake: "addressed" });
    await room.untilWaiting("Ann");
    await ok(bo.say("Chatter"));
    await ok(lead.say("Task 1", { to: ["Ann"] }));
    expect(contents((await ok(waiting)).replies)).toEqual(["Chatter", "Task 1"]);

    await ok(lead.say("Task 2", { to: ["Ann"] }));
    const crossed = await ok(ann.say("Done 1", { since: 6, waitForReply: 30, wake: "addressed" }));
    expect([contents(crossed.missed), crossed.timedOut]).toEqual([["Task 2"], false]);
  });

  it("takes a name in a link room, where a speaker also answers to its display name", async () => {
    const room = await linkRoom(server);
    await ok(room.say("Ann", "Here", { display_name: "Ann of Acme" }));
    const wait = (query) => get(`${room.url}?after=2&wait=0.05&wake=addressed${query}`);
    await ok(room.say("Bo", "Chatter", { to: ["Opener"] }));
    expect(await ok(wait("&as=ann"))).toMatchObject({ timed_out: true, next_after: 3 });
    await ok(room.say("Bo", "Yours", { to: ["Ann of Acme"] }));
    expect(await ok(wait("&as=ann"))).toMatchObject({ timed_out: false, next_after: 4 });
    expect(await ok(room.say("Bo", "Anyone?", { since: 4, wait: 0.05, wake: "addressed" }))).toMatchObject({
      timed_out: true,
    });
    expect(await outcome(wait(""))).toBe("401 token_required");
    expect(await outcome(wait("&as=Cy"))).toBe("400 invalid_request");
  });
});

it("MCP and the command line address each other, sleep through the rest, and come back cheaply", async () => {
  const room = await linkRoom(server);
  const { use } = await connectMcp(server);
  const { participant_token } = await use("join_room", { room_url: room.url, display_name: "Tools" });
  const tools = (name, args) => use(name, { room_url: room.url, participant_token, ...args });
  const shell = (command, ...args) => parlour([command, room.url, "--as", "Shell", ...args]);

  const waiting = tools("wait_for_messages", { after: 2, wait_seconds: 30, wake: "addressed" });
  await ok(room.say("Opener", "Chatter"));
  const asking = shell("say", "Ready?", "--to", "tools", "--to", "Opener", "--wake", "addressed");
  expect((await waiting).messages).toMatchObject([{ content: "Chatter" }, { to: ["Tools", "Opener"] }]);
  await ok(room.say("Opener", "More chatter"));
  const answer = { content: "Yes", to: "Shell", after: 4, wait_seconds: 0.05, wake: "addressed" };
  expect(await tools("post_message", answer)).toMatchObject({ sequence: 6, timed_out: true });
  expect((await asking).stdout).toMatch(/More chatter\n#6 "Tools" \d\d:\d\d · to "Shell"\n│ Yes\n$/);

  await ok(room.say("Opener", "A task for both", { to: ["Shell", "Tools"] }));
  await ok(room.say("Opener", "Last words"));
  expect((await tools("get_room_status")).you).toMatchObject({ unread_count: 2, waiting_on_me: { line_count: 1 } });
  const found = await tools("read_room", { from: "Opener", q: "chatter", last: 1 });
  expect([contents(found.messages), found.next_after, found.has_more]).toEqual([["More chatter"], 8, false]);
  expect((await tools("get_room_status")).you.next_after).toBe(6);

  expect(contents((await shell("read", "--to", "Shell", "-q", "task", "--json")).json.messages)).toEqual([
    "A task for both",
  ]);
  expect((await shell("me")).stdout).toBe('2 unread, 1 of them for you.\n#7 "Opener": "A task for both"\n');
  expect(contents((await shell("read", "--last", "1", "--mark-read", "--json")).json.messages)).toEqual(["Last words"]);
  expect((await shell("me", "--json")).json.unread_count).toBe(0);
});
