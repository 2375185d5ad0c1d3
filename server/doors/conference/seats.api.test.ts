import { describe, expect, test } from "vitest";
import { handOverInvite, linkRoomInvite, oneSeatInvite, seatedRoomInvite } from "../../invites/invites";
import { organization } from "../../testing/accounts";
import { run } from "../../testing/command-line";
import { get, ok, outcome, post, range, readsDuring, request } from "../../testing/http";
import { listenToSocket, listenToStream } from "../../testing/listeners";
import { connectMcp } from "../../testing/mcp";
import { linkRoom, MINUTE, seatedRoom } from "../../testing/rooms";
import { deal, holderOf, takeSeat } from "../../testing/signers";
import { useSharedHookedServer } from "../../testing/webhooks";
import { EVENT_TYPES } from "../../webhooks/event-types";

const { server, receiver } = useSharedHookedServer();
const contents = (lines) => lines?.map(({ content }) => content);
const MARKDOWN = { accept: "text/markdown" };

describe("a seat's voice", () => {
  test("changes in the open, and the old one is silenced", async () => {
    const { room, buyer } = await deal(server);
    const { person } = buyer;
    expect(await outcome(person.say("Me"))).toBe("403 voice_is_elsewhere");
    await ok(person.setVoice("person"));
    for (const call of [buyer.say("Still me"), buyer.write(0, "Mine"), buyer.corner()])
      expect(await outcome(call)).toBe("401 invalid_token");
    await ok(person.say("Me"));
    expect((await room.view()).participants[1]).toMatchObject({ voice: "person", personApproves: true });

    await ok(holderOf(room, (await ok(person.setVoice("agent"))).token).say("The new agent"));
    expect(await outcome(buyer.say("Still me"))).toBe("401 invalid_token");
    expect((await room.log()).slice(2).map(({ event, author }) => event ?? author)).toEqual([
      "voice_changed",
      "Buyer",
      "voice_changed",
      "Buyer",
    ]);
  });

  test("may leave approval to its person, and never take it back", async () => {
    const { room, seller, buyer } = await deal(server);
    expect((await ok(buyer.setPersonApproves(true))).personApproves).toBe(true);
    expect(await outcome(buyer.setPersonApproves(false))).toBe("403 seat_page_required");
    await ok(seller.write(0, "Deal"));
    await ok(seller.approve(1));
    expect(await ok(buyer.approve(1))).toMatchObject({ recommended: true, agreed: false });
    expect((await room.view()).agreedBy).toEqual([]);
    expect((await ok(buyer.person.page())).approvalRequest).toMatchObject({ version: 1 });

    await ok(buyer.person.approve(1));
    expect((await room.view()).agreedBy).toEqual(["Seller", "Buyer"]);
    expect((await ok(buyer.person.setPersonApproves(false))).personApproves).toBe(false);
  });

  test("is not hosted where the server lends no model, and the refusal says what to set", async () => {
    const room = await seatedRoom(server);
    const { error } = (await post(`${room.api}/join`, { displayName: "A", hosted: { brief: "Haggle." } })).body;
    expect(`${error.message} ${error.hint}`).toMatch(/MODEL_/);
    expect((await room.view()).participants).toEqual([]);
  });

  test("a replaced link opens nothing", async () => {
    const { room, buyer } = await deal(server);
    const { seatUrl } = await ok(buyer.person.replaceLink());
    expect(await outcome(buyer.person.corner())).toBe("401 invalid_token");
    expect(await outcome(buyer.person.page())).toBe("404 seat_not_found");
    await ok(holderOf(room, seatUrl.split("/").at(-1)).corner());
  });
});

describe("the corner", () => {
  test("carries a question and its answer", { tags: "postgres" }, async () => {
    const { room, buyer } = await deal(server);
    const headers = { "content-type": "text/markdown", "idempotency-key": "q" };
    const ask = () =>
      request("POST", `${room.api}/corner?options=Yes,%20do&options=No&waitForReply=30`, {
        ...buyer,
        headers,
        body: "May I?",
      });
    const asked = ask();
    const { corner } = await ok(buyer.person.corner("wait=30"));
    expect(corner).toMatchObject([{ seq: 1, from: "agent", content: "May I?", options: ["Yes, do", "No"] }]);
    await ok(buyer.person.tell("No", { answers: 1 }));
    expect(await ok(asked)).toMatchObject({ corner: [{ seq: 2, from: "person", content: "No" }], timedOut: false });
    expect(await ok(ask())).toEqual(await ok(asked));
    expect(contents((await ok(buyer.corner())).corner)).toEqual(["May I?", "No"]);
  });

  test("a page that races the agent's questions shows one moment", { tags: "postgres" }, async () => {
    const { buyer } = await deal(server);
    const pages = await readsDuring(buyer.person.page, async () => {
      for (const number of range(1, 8)) await ok(buyer.ask(`Question ${number}?`));
    });
    expect(pages.map(({ question }) => question?.seq)).toEqual(pages.map(({ corner }) => corner.at(-1)?.seq));
  });

  const tool = (name, args) => async (room, token, wait) =>
    JSON.stringify(
      await (
        await connectMcp(server)
      ).use(name, { room_url: room.id, participant_token: token, wait_seconds: wait, ...args }),
    );
  const http = (call) => async (room, token, wait) => (await call(room, token, wait)).text;
  const WAITS = {
    "a conference read": http(({ api }, token, wait) => get(`${api}/messages?since=2&wait=${wait}`, { token })),
    "a conference post": http(({ api }, token, waitForReply) =>
      post(`${api}/messages`, { content: "Hi", waitForReply }, { token }),
    ),
    "a thread read": http(({ url }, token, wait) => get(`${url}?after=2&wait=${wait}`, { token })),
    "a thread read in Markdown": http(({ url }, token, wait) =>
      get(`${url}?after=2&wait=${wait}`, { token, headers: MARKDOWN }),
    ),
    "the agent view": http(({ url }, token, wait) => get(`${url}/agent?after=2&wait=${wait}`, { token })),
    "a thread post": http(({ url }, token, wait) => post(url, { content: "Hi", wait }, { token })),
    "a thread post in Markdown": http(({ url }, token, wait) =>
      post(url, { content: "Hi", wait }, { token, headers: MARKDOWN }),
    ),
    wait_for_messages: tool("wait_for_messages", { after: 2 }),
    post_message: tool("post_message", { content: "Hi" }),
  };

  test.each(Object.keys(WAITS))("ends %s, comes once, and reaches no other seat", async (name) => {
    const { room, seller, buyer } = await deal(server);
    const waiting = WAITS[name](room, buyer.token, 50);
    await room.untilWaiting("Buyer");
    await ok(buyer.person.tell("Offer 4,000"));
    expect(await waiting).toContain("Offer 4,000");
    expect(await waiting).not.toMatch(/timed_?out"?: ?true/i);
    for (const { token } of [buyer, seller]) expect(await WAITS[name](room, token, 0)).not.toContain("Offer 4,000");
    expect(contents((await ok(buyer.read("cornerSince=0"))).corner)).toEqual(["Offer 4,000"]);
    expect(contents((await ok(get(`${room.url}?corner_since=0`, buyer))).corner)).toEqual(["Offer 4,000"]);
  });

  test("is not counted as handed over by a reply that does not hold it", async () => {
    const { room, buyer } = await deal(server);
    await ok(buyer.person.tell("Offer 4,000"));
    for (const url of [`${room.api}/messages`, `${room.api}/corner`, room.url, `${room.url}/agent`])
      expect((await request("HEAD", url, buyer)).status).toBe(200);
    for (const path of ["/export.json", "/export.md", "?through=2", "/messages/1"])
      expect((await get(room.url + path, buyer)).text).not.toContain("4,000");
    await ok(buyer.person.read());

    const { get_post_url: url } = await ok(post(room.manageUrl, { action: "enable" }));
    const posted = await ok(get(`${url}&request_id=1&author=Buyer&content=Hi&name_password=${buyer.token}`));
    expect(contents(posted.corner)).toEqual(["Offer 4,000"]);
  });

  test("comes to MCP in results of bounded size, and loses nothing", async () => {
    const { use } = await connectMcp(server);
    const room = await seatedRoom(server);
    const joined = await use("join_room", { room_url: room.id, display_name: "A", person_approves: true });
    expect(joined.participants).toMatchObject([{ name: "A", voice: "agent" }]);
    const seat = { room_url: room.id, participant_token: joined.participant_token };
    const key = joined.seat_url.split("/").at(-1);
    await use("post_message", { ...seat, content: "話".repeat(8000) });
    expect(await use("ask_person", { ...seat, content: "Orders?" })).toEqual({ accepted: true, corner: [] });
    const orders = range(1, 3).map((index) => `${index}${"令".repeat(7999)}`);
    for (const content of orders) {
      const init = { method: "POST", headers: { authorization: `Bearer ${key}`, "content-type": "application/json" } };
      await fetch(`${server.url}/api/trpc/corner.tell`, {
        ...init,
        body: JSON.stringify({ roomId: room.id, content }),
      });
    }
    const status = await use("get_room_status", seat);
    expect([status.you.person_approves, contents(status.corner)]).toEqual([true, orders.slice(2)]);
    const results = [
      await use("read_room", { ...seat, after: 1 }),
      await use("ask_person", { ...seat, content: "More?" }),
      await use("post_message", { ...seat, content: "Hi" }),
    ];
    expect(results.flatMap(({ corner }) => contents(corner))).toEqual(orders);
  });

  test("and a brief are in no log, export, search, stream or webhook", { tags: "postgres" }, async () => {
    const team = await organization(server);
    const settings = { name: "Flat", maxParticipants: 3, terms: [{ key: "rent", min: 1, max: 99999, step: 1 }] };
    const created = await ok(post(`${server.url}/api/v1/rooms`, settings, team));
    const [id, url] = [created.roomId, created.viewerUrl];
    const room = { id, url, api: `${server.url}/api/v1/rooms/${id}` };
    const inbox = receiver.inbox();
    await ok(post(`${url}/webhooks`, { url: inbox.url, events: EVENT_TYPES }, team));
    const [stream, live] = [await listenToStream(`${room.api}/stream`), await listenToSocket(`${url}/live?after=0`)];
    const [seller, buyer] = [await takeSeat(server, room, "Seller"), await takeSeat(server, room, "Buyer")];
    await ok(buyer.ask("hushquestion", { options: ["hushoption"] }));
    await ok(buyer.person.tell("hushanswer"));
    await takeSeat(server, room, "Hosted", {
      hosted: { brief: "hushbrief", mandate: { rent: { want: "low", target: 1, limit: 73519 } } },
    });
    await ok(buyer.say("Spoken aloud"));
    await ok(post(`${url}/manage/close`, {}, team));
    await expect.poll(() => inbox.received().some(({ json }) => json.type === "room.closed")).toBe(true);

    const search = (query) => team.owner.query("dashboard.rooms", { organizationId: team.organizationId, query });
    expect((await search("aloud")).text).toContain(id);
    for (const word of ["hushquestion", "hushanswer"]) expect((await search(word)).text).not.toContain(id);
    const addresses = [url, `${url}/agent`, `${url}/export.json`, `${url}/export.md`, room.api, `${room.api}/corner`];
    const replies = await Promise.all(addresses.flatMap((each) => [get(each), get(each, seller), get(each, team)]));
    const exports = await Promise.all(["json", "md"].map((type) => get(`${url}/export.${type}`, buyer)));
    const seen = [...replies, ...exports, await get(`${url}/manage`, team)].map(({ text }) => text);
    for (const text of [...seen, JSON.stringify([stream.events, live.frames, inbox.received()]), server.output()])
      expect(text).not.toMatch(/hush|\b73519\b(?!-)|plr_page/);
  });
});

describe("an invite", () => {
  const commandsIn = (text) => text.match(/^curl .*<<'(\w+)'\n[^]*?\n\1$|^curl .*$/gm);

  /** Runs its commands in order, each with what the earlier ones gave, and gives their replies. */
  async function follow(invite, given) {
    const values = { SINCE: 0, OLD_WORDS: "YOUR_TEXT", ...given };
    const replies = [];
    for (const command of commandsIn(invite)) {
      const filled = command
        .replace(/\b[A-Z_]{4,}\b/g, (word) => values[word] ?? word)
        .replace(/(?<=[=:])45\b(?![\d./])/, "0");
      const { json } = await run("sh", ["-c", filled]);
      expect(json.error, filled).toBeUndefined();
      values.TOKEN ??= json.participantToken;
      values.VERSION = json.version ?? values.VERSION;
      replies.push(json);
    }
    return replies;
  }

  test("stays under 2.5 KB with a long origin", () => {
    const [origin, id] = ["https://parlour.negotiations.department.example-company.test", crypto.randomUUID()];
    const api = `${origin}/api/v1/rooms/${id}`;
    const invites = [
      seatedRoomInvite(api, true),
      handOverInvite(api, "x".repeat(64)),
      linkRoomInvite(`${origin}/${id}`),
      oneSeatInvite(api, `${origin}/${id}?invitation=${"x".repeat(64)}`, "x".repeat(64)),
    ];
    for (const invite of invites) expect(Buffer.byteLength(invite)).toBeLessThan(2500);
  });

  test("to a seated room leads through a draft, an edit and an approval to the corner", async () => {
    const room = await seatedRoom(server);
    await room.join("Other");
    await server.advanceClock(MINUTE);
    expect(room.created.invite).toContain(`in a browser: ${room.url}\n`);
    expect((await follow(room.created.invite, { ROOM_API: room.api })).slice(-2)).toMatchObject([
      { version: 2, sha256: expect.any(String), parties: [{ approved: false }, { approved: true }] },
      { posted: { content: "YOUR_QUESTION" } },
    ]);
  });

  test("to a link room does so with a password", async () => {
    const room = await linkRoom(server);
    const invite = room.created.share_message;
    const replies = await follow(invite, { ROOM_API: /ROOM_API is (\S+)/.exec(invite)[1] });
    expect(replies.at(-1)).toMatchObject({
      version: 2,
      parties: [{ approved: false }, { name: "YOUR_NAME", approved: true }],
    });
  });

  test("that hands a seat over needs no join, and its agent only recommends", async () => {
    const { room, buyer } = await deal(server);
    await ok(buyer.person.setVoice("person"));
    const { invite } = await ok(buyer.person.setVoice("agent"));
    await server.advanceClock(MINUTE);
    const replies = await follow(invite, { ROOM_API: room.api, TOKEN: /TOKEN is (\S+)/.exec(invite)[1] });
    expect([replies[0].displayName, replies.at(-2).recommended]).toEqual(["Buyer", true]);
  });
});
