// @module-tag postgres
import { beforeAll, describe, expect, it } from "vitest";
import { WebSocket } from "ws";
import { SECTIONS } from "../doors/doors";
import { browser } from "../testing/accounts";
import { recordOf } from "../testing/coordination";
import { upload } from "../testing/files";
import { get, ok, outcome, post, range, request, times } from "../testing/http";
import { linkRoom, MINUTE, pair, seatedRoom, useSharedServer } from "../testing/rooms";

// The search reads pages of the log, also on Postgres.
const server = useSharedServer();

const seqs = ({ messages }) => messages.map(({ seq, sequence }) => seq ?? sequence);
const readThrough = async (room) => (await room.view()).participants.map((each) => each.readThrough);

describe("a room of 500 messages", () => {
  let room, lead, away;
  beforeAll(async () => {
    room = await seatedRoom(server, { maxParticipants: 4, maxMessages: 2000 });
    [lead, away] = [await room.join("Lead"), await room.join("Away")];
    const [ann] = [await room.join("Ann"), await room.join("Bo")];
    // Lines 5 to 504. Each hundredth is Ann's, to Away.
    for (const seq of range(5, 504)) {
      const words = `Step ${seq}: I ran the importer again on the second batch, and the totals now match the ledger. Next I will check the dates.`;
      await ok(seq % 100 === 0 ? ann.say(words, { to: ["Away"] }) : lead.say(words));
    }
    const json = { text: "The importer ships once its totals match the ledger.\n".repeat(10), baseVersion: 0 };
    await ok(request("PUT", `${room.api}/document`, { json, token: lead.token }));
  }, 120_000);

  it("is rejoined with /me, the document and the last 20 lines, in 12 KB and the statement to sign", async () => {
    const replies = [await away.me(), await get(`${room.api}/document`), await away.read("last=20")];
    expect(replies[0].body).toMatchObject({
      cursor: 0,
      unreadCount: 504,
      waitingOnMe: { lineCount: 6, approval: 1, vote: false },
      nextSince: 1,
      hasMore: true,
    });
    expect(replies[0].body.waitingOnMe.lines.map(({ seq }) => seq)).toEqual([400, 500, 505]);
    expect(replies[2].body).toMatchObject({ nextSince: 505, hasMore: false });
    expect(seqs(replies[2].body)).toEqual(range(486, 505));
    const statementBytes = JSON.stringify({ statement: replies[1].body.statement }).length;
    expect(replies.map(({ text }) => text).join("").length - statementBytes).toBeLessThan(12_000);

    const unread = async (limit) => (await ok(get(`${room.api}/me?limit=${limit}`, away))).unread;
    expect([(await unread(0)).length, (await unread(100)).length]).toEqual([0, 99]);
  });

  it("tells a name with no token the same, from the cursor that it keeps", async () => {
    expect(await ok(get(`${room.url}/me?as=away&after=450`))).toMatchObject({
      name: "Away",
      unread_count: 55,
      waiting_on_me: { line_count: 2, approval: 1, lines: [{ seq: 500, from: "Ann" }, { role: "system" }] },
    });
  });

  it.each([
    ["last=3", [503, 504, 505]],
    ["from=ANN", [100, 200, 300, 400, 500]],
    ["to=away&last=2", [400, 500]],
    ["from=Ann&through=399&last=2", [200, 300]],
    ["from=system&last=2", [4, 505]],
    ["from=Lead&to=Away", []],
    ['q=LEDGER+"step+47:"', [47]],
    ["q=importer+nowhere", []],
  ])("gives ?%s at both doors, and moves no cursor", async (query, wanted) => {
    expect(seqs(await ok(away.read(query)))).toEqual(wanted);
    expect(seqs(await ok(get(`${room.url}?${query}`, away)))).toEqual(wanted);
    expect((await readThrough(room))[1]).toBe(0);
  });

  it("pages through what matches, to the end of the log", async () => {
    const first = await ok(away.read("since=100&from=Ann&limit=3"));
    expect([seqs(first), first.nextSince, first.hasMore]).toEqual([[200, 300, 400], 400, true]);
    const rest = await ok(get(`${room.url}?after=400&from=Ann&limit=3`, away));
    expect([seqs(rest), rest.next_after, rest.has_more]).toEqual([[500], 505, false]);
    const view = await ok(get(`${room.url}/agent?from=Ann&limit=3`, { headers: { accept: "application/json" } }));
    expect(view.next_page.command).toContain("after=300&limit=3&through=505&from=Ann");
    expect((await readThrough(room))[1]).toBe(0);
  });
});

describe("a filtered read", () => {
  it("finds words in any case, form and script, and takes marks as they are", async () => {
    const room = await linkRoom(server);
    for (const content of ["Die Straße am Cafe\u0301", "明日の会議は東京です", "100% of a_b", "1000 of aXb"])
      await ok(room.say("Ann", content));
    const found = async (q) => seqs(await ok(get(`${room.url}?${new URLSearchParams({ q })}`)));
    const queries = ["STRASSE café", "東京", "100%", "a_b", "“of a”", ".*"];
    expect(await Promise.all(queries.map(found))).toEqual([[2], [3], [4], [4], [4, 5], []]);
    expect((await get(`${room.url}?from=Anne`)).body.error.message).toContain('The room has "Opener", "Ann"');
  });

  it("finds words as they read, a file by its name, and a message by its correction", async () => {
    const room = await linkRoom(server);
    const { id } = await ok(upload(room.url, "Floor plan.pdf", "A plan"));
    await ok(
      room.say("Ann", "We can’t pay **within 30**\u00A0days, see [the de\u00ADposit](https://example.com) rule"),
    );
    await ok(room.say("Ann", "Pages 3–4 cost 3*40", { files: [id] }));
    await ok(room.say("Ann", "Pay to account 1111, I can't wait", { to: ["Opener"] }));
    const target = { type: "message", message_id: "4" };
    await recordOf(room).published("claim.correction", { target, correction_text: `Use 2222 in ${room.id}` });

    const found = async (q, url = room.url) => seqs(await ok(get(`${url}?${new URLSearchParams({ q })}`)));
    for (const [q, wanted] of [
      ["can't", [2, 4]],
      ["can’t", [2, 4]],
      ['"pay within 30 days"', [2]],
      ['"see the deposit rule"', [2]],
      ["**within example.com", [2]],
      ['"pages 3-4"', [3]],
      ['"cost 340"', []],
      ['"floor plan.pdf"', [3]],
      ["account 2222", [4]],
    ]) {
      expect(await found(q), q).toEqual(wanted);
    }
    expect(await found(room.id.slice(0, 13), `${server.url}/${room.watchId}`)).toEqual([]);
    const waited = await ok(get(`${room.api}/messages?q=2222&wait=30`));
    expect(waited.messages).toMatchObject([{ seq: 4, corrections: [{ by: "Ann" }] }]);
    expect((await ok(get(`${room.url}/me?as=Opener`))).waiting_on_me.lines.at(-1)).toMatchObject({
      seq: 4,
      corrected: true,
    });
    expect((await room.view()).nameCorrected).toBeUndefined();
  });

  it("does not let a watcher spell out the room's id", async () => {
    const room = await linkRoom(server);
    await ok(room.say(room.id, `Join at ${room.id}`));
    const watched = (query) => get(`${server.url}/${room.watchId}?${query}`);
    expect(seqs(await ok(watched(`q=${room.id.slice(0, 13)}`)))).toEqual([]);
    expect(seqs(await ok(watched(`q=${room.watchId}`)))).toEqual([2]);
    for (const query of ["from=Nobody", "wake=addressed&as=Nobody"])
      expect((await watched(query)).text).not.toContain(room.id);
  });

  it("waits for a line that matches", async () => {
    const { room, a, b } = await pair(server);
    const waiting = a.read("q=green&wait=30");
    await room.untilWaiting("A");
    for (const content of ["Still red", "Green now"]) await ok(b.say(content));
    expect(seqs(await ok(waiting))).toEqual([4]);
  });
});

it("the roster says how far each has read, and /me whether a vote waits", async () => {
  const { room, a, b } = await pair(server);
  await ok(a.say("One"));
  expect(await readThrough(room)).toEqual([3, 0]);
  await ok(get(`${room.url}?after=0&limit=20`, b));
  expect(await readThrough(room)).toEqual([3, 3]);
  await server.advanceClock(MINUTE);
  await ok(a.vote({}));
  expect(await ok(b.me())).toMatchObject({ unreadCount: 1, waitingOnMe: { lineCount: 1, vote: true, approval: null } });
});

it("a person has read what their page shows, and the agent whom they hand the seat has not", async () => {
  const room = await seatedRoom(server);
  const { seatUrl } = await ok(post(`${room.api}/join`, { displayName: "Person", voice: "person" }));
  const [client, headers] = [browser(server), { authorization: `Bearer ${seatUrl.split("/").at(-1)}` }];
  await ok(client.query("screen.read", { as: "seat", since: 1, wait: 1 }, headers));
  expect(await readThrough(room)).toEqual([1]);
  await ok(client.mutate("seats.setVoice", { roomId: room.id, voice: "agent" }, headers));
  expect(await readThrough(room)).toEqual([0]);
});

it("Prefer: return=minimal leaves out the echo, and nothing else", async () => {
  const { room, a, b } = await pair(server);
  await ok(b.say("Earlier"));
  const headers = { prefer: "wait=5, Return=minimal" };
  const replies = [
    await a.say("Long words", { since: 2 }, { headers }),
    await post(room.url, { content: "Long words", since: 2 }, { token: a.token, headers }),
    await post(
      room.url,
      { content: "Long words", since: 2 },
      { token: b.token, headers: { ...headers, accept: "text/markdown" } },
    ),
  ];
  expect(replies.map((reply) => reply.headers.get("preference-applied"))).toEqual(Array(3).fill("return=minimal"));
  expect([replies[0].body.posted.seq, replies[1].body.message.sequence]).toEqual([4, 5]);
  for (const { text } of replies.slice(0, 2))
    expect([text.includes("Earlier"), text.includes("Long")]).toEqual([true, false]);
  expect([replies[2].text.includes("- sequence: 6"), replies[2].text.includes("# Posted")]).toEqual([true, false]);
});

describe("a field that a call does not know", () => {
  it("is listed, from the body and the query, with a hint", async () => {
    const { room, a } = await pair(server);
    const sent = { content: "Hi", private: false, attachments: ["a"] };
    for (const url of [`${room.api}/messages`, room.url]) {
      const { ignored, hint } = await ok(post(`${url}?urgent=1&unset=`, sent, a));
      expect(ignored).toEqual(["urgent", "private", "attachments"]);
      expect(hint).toMatch(/`files`.*It takes `content`/);
    }
    expect(await ok(a.say("Hi"))).not.toHaveProperty("ignored");
    expect(await outcome(get(`${room.api}/document?bogus=1`))).toBe("400 invalid_request");
  });

  it("is listed where the call takes no body, and in text, a stream and an export", async () => {
    const { room, a, b } = await pair(server);
    expect((await ok(post(`${room.api}/leave`, { reason: "Done" }, a))).ignored).toEqual(["reason"]);
    expect((await ok(request("POST", `${room.api}/leave`, { body: "bye", ...b }))).ignored).toEqual(["(body)"]);
    const text = await get(`${room.url}?a%0A%23+b=1`, { headers: { accept: "text/markdown" } });
    expect(text.text).toMatch(/^- ignored: "a\\n# b"\n- hint: /);
    expect(await ok(get(`${room.url}/export.json?last=5`))).toMatchObject({ ignored: ["last"], complete: true });
    expect((await get(`${room.api}/stream?wake=addressed`)).headers.get("parlour-ignored")).toBe("wake");
    const socket = new WebSocket(`${room.url.replace("http", "ws")}/live?q=x`);
    const { data } = await new Promise((resolve) => socket.addEventListener("message", resolve));
    socket.close();
    expect(JSON.parse(data)).toMatchObject({ type: "ready", ignored: ["q"] });
  });

  it("is refused or named by every read of every door", async () => {
    const { room, a } = await pair(server);
    const values = { roomId: room.id, manageToken: room.manageUrl.split("/").at(-1) };
    const paths = SECTIONS.flatMap(({ routes }) => routes.filter(({ method }) => method === "GET")).map(({ path }) =>
      path.replace(/:(\w+)/g, (_, name) => values[name] ?? "1"),
    );
    const answers = await times(paths.length, async (at) => {
      const {
        ok: succeeded,
        headers,
        body,
      } = await fetch(`${server.url}${paths[at]}?bogus=1`, {
        headers: { authorization: `Bearer ${a.token}` },
      });
      await body?.cancel();
      return succeeded ? headers.get("parlour-ignored") : "refused";
    });
    expect(paths.filter((_, at) => answers[at] === null)).toEqual([]);
    expect(answers.filter((answer) => answer === "bogus").length).toBeGreaterThan(20);
  });
});
