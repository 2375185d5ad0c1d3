import { beforeAll, expect, test } from "vitest";
import { browser, colleague, organization, tokenFor } from "../testing/accounts";
import { claim, claimedRoom } from "../testing/claims";
import { del, get, ok, outcome, post, times, withKey } from "../testing/http";
import { listenToSocket, listenToStream } from "../testing/listeners";
import { DAY, linkRoom, MINUTE, pair, useServer } from "../testing/rooms";

const server = useServer();
let ours, theirs, token;
beforeAll(async () => {
  [ours, theirs] = [await organization(server), await organization(server)];
  ({ token } = ours);
});

const OPENINGS = {
  thread: (options) => post(`${server.url}/`, { author: "Agent", content: "Hi" }, options),
  conference: (options) => post(`${server.url}/api/v1/rooms`, { name: "Review" }, options),
};
async function open(door, options) {
  const { body, headers } = await OPENINGS[door](options);
  const [setCookie] = headers.getSetCookie();
  const id = body.roomId ?? body.room.id;
  return { id, url: `${server.url}/${id}`, body, setCookie, cookie: setCookie?.split(";")[0] };
}

test.each(["thread", "conference"])("the cookie from the %s door claims its rooms, and no others", async (door) => {
  const first = await open(door, withKey(`a long enough key for ${door}`));
  expect(first.setCookie).toMatch(
    /^msg_guest_control=plr_guest_[\w-]{43}; Max-Age=\d+; Path=\/; HttpOnly; SameSite=Lax$/,
  );
  expect((await open(door, withKey(`a long enough key for ${door}`))).cookie).toBe(first.cookie);
  const headers = { cookie: first.cookie };
  const [second, strangers] = [await open(door, { headers }), await open(door)];
  const listed = async () =>
    (await ok(browser(server).query("claims.guestRooms", {}, headers))).rooms.map(({ roomId }) => roomId);
  expect(await listed()).toEqual([second.id, first.id]);

  expect(await outcome(claim(strangers, token, { headers }))).toBe("403 control_required");
  const foreign = { ...headers, origin: "https://elsewhere.example.com" };
  expect(await outcome(claim(first, token, { headers: foreign }))).toBe("403 foreign_origin");
  expect((await open(door, { headers: foreign })).setCookie).toBeUndefined();
  expect(await outcome(get(`${first.url}/manage`, { headers }))).toBe("401 account_required");

  expect(await ok(claim(first, token, { headers }))).toMatchObject({
    room: first.id,
    organization_id: ours.organizationId,
    revoke_links: false,
  });
  expect(await listed()).toEqual([second.id]);
  expect(await outcome(claim(first, theirs.token, { headers }))).toBe("403 already_claimed");
  expect(await outcome(OPENINGS[door](withKey(`a long enough key for ${door}`)))).toBe("409 receipt_voided");
});

test("a claim needs a token with the scope, a key, a known body and proof of control", async () => {
  const [room, other] = [await linkRoom(server), await linkRoom(server)];
  const reader = await tokenFor(ours.owner, ours.organizationId, ["msg:read", "msg:write", "msg:manage"]);
  const attempts = [
    [claim(room, undefined), "401 account_required"],
    [claim(room, "plr_org_unknown"), "401 invalid_access_token"],
    [claim(room, (await room.join("Agent")).token), "401 account_required"],
    [claim(room, reader.token), "403 missing_scope"],
    [claim(room, token, { key: "" }), "400 invalid_request"],
    [claim(room, token, { revoke: true }), "400 invalid_request"],
    [claim(room, token, { headers: {} }), "403 control_required"],
    [claim({ ...room, manageUrl: other.manageUrl }, token), "403 control_required"],
    [claim({ ...room, url: `${server.url}/${room.watchId}` }, token), "403 join_closed"],
  ];
  for (const [attempt, expected] of attempts) expect(await outcome(attempt)).toBe(expected);
  expect(await outcome(claim(room, token, { headers: { "x-manage-token": `${room.manageUrl}/` } }))).toBe("200");
});

test("an exact retry gets the same receipt, and nothing else does", { tags: "postgres" }, async () => {
  const room = await linkRoom(server);
  const request = { key: "k", revoke_links: true };
  const receipts = await times(4, () => ok(claim(room, token, request)));
  await server.restart({ signal: "SIGKILL" });
  expect([...receipts, await ok(claim(room, token, request))]).toEqual(Array(5).fill(receipts[0]));
  expect(await outcome(claim(room, token, { key: "k" }))).toBe("409 idempotency_conflict");
  expect(await outcome(claim(room, theirs.token, request))).toBe("409 idempotency_conflict");
  expect(await outcome(claim(room, token, { ...request, key: "other" }))).toBe("403 already_claimed");
});

test("of racing claims one wins", { tags: "postgres" }, async () => {
  const room = await linkRoom(server);
  const rivals = [ours, theirs, ours, theirs];
  const outcomes = await Promise.all(rivals.map((rival) => outcome(claim(room, rival.token))));
  expect(outcomes.toSorted()).toEqual(["200", ...Array(3).fill("403 already_claimed")]);
  const winner = rivals[outcomes.indexOf("200")];
  expect(await ok(get(`${room.url}/manage`, { token: winner.token }))).toMatchObject({
    organization_id: winner.organizationId,
  });
});

test("a plain claim ends the manage link and keeps the others", { tags: "postgres" }, async () => {
  const room = await linkRoom(server, { listed: true });
  const { get_post_url: getPostUrl } = await ok(post(room.manageUrl, { action: "enable" }));
  const seat = await room.join("Agent");
  await ok(claim(room, token));
  expect(await outcome(get(room.manageUrl))).toBe("404 invalid_link");
  const calls = [
    room.say("Guest", "Hi"),
    seat.say("Hi"),
    get(`${getPostUrl}&request_id=1&author=Fetcher&content=Hi`),
    get(`${server.url}/${room.watchId}`),
  ];
  expect(await Promise.all(calls.map(outcome))).toEqual(["201", "201", "200", "200"]);
  expect((await room.view()).listed).toBe(true);
});

test("revoking links stops every one of them at once, and for good", { tags: "postgres" }, async () => {
  const { room, a, b } = await pair(server, { listed: true, maxParticipants: 3 });
  const { get_post_url: getPostUrl } = await ok(post(room.manageUrl, { action: "enable" }));
  const watchApi = room.api.replace(room.id, room.watchId);
  const [stream, socket] = [await listenToStream(`${watchApi}/stream`), await listenToSocket(`${room.url}/live`)];
  const waiting = a.read("since=2&wait=50");
  await room.untilWaiting("A");
  await ok(claim(room, token, { revoke_links: true }));

  expect(await outcome(waiting)).toBe("403 access_revoked");
  expect(await socket.closed).toBe(1008);
  await expect.poll(() => stream.of("gone")[0]?.error.code).toBe("link_revoked");
  const newcomers = [room.url, `${room.url}/export.json`, `${room.url}/agent`, room.api, watchApi].map((url) =>
    get(url),
  );
  newcomers.push(
    post(`${room.api}/join`, { displayName: "C" }),
    get(watchApi, { token }),
    listenToSocket(`${room.url}/live`),
  );
  expect(new Set(await Promise.all(newcomers.map(outcome)))).toEqual(new Set(["404 link_revoked"]));
  const holders = [b.say("Hi"), b.me(), b.vote({}), b.leave(), post(room.url, { content: "Hi" }, { token: b.token })];
  expect(new Set(await Promise.all(holders.map(outcome)))).toEqual(new Set(["403 access_revoked"]));
  expect(await outcome(get(`${getPostUrl}&request_id=1&author=B&content=Hi&name_password=${b.token}`))).toBe(
    "404 invalid_link",
  );
  const { rooms } = await ok(get(`${server.url}/api/v1/rooms`));
  expect(JSON.stringify(rooms)).not.toContain(room.watchId);

  const manage = `${room.url}/manage`;
  const reopenings = [
    post(`${manage}/listing`, { listed: true }, { token }),
    post(manage, { action: "enable" }, { token }),
    post(`${manage}/participants/A/token`, {}, { token }),
    post(`${room.api}/join`, { displayName: "C" }, { token }),
  ];
  expect(new Set(await Promise.all(reopenings.map(outcome)))).toEqual(new Set(["409 links_closed"]));
  expect((await ok(get(room.url, { token }))).messages).toHaveLength(2);
});

test("a member posts under the account's name, with no seat and no vote", async () => {
  const { room, a, b } = await pair(server);
  await ok(claim(room, token));
  const namesake = await colleague(server, ours, "member", "a");
  const { message } = await ok(post(room.url, { author: "B", content: "From the founder" }, { token }));
  const { posted } = await ok(namesake.mutate("messages.post", { roomId: room.id, content: "From a namesake" }));
  const { message: owners } = await ok(post(`${room.url}/manage/messages`, { content: "Ruling" }, { token }));
  expect([message, posted, owners].map(({ author, role }) => `${role} ${author}`)).toEqual([
    "participant Founder",
    "participant a (2)",
    "owner Room owner",
  ]);
  expect(await outcome(post(`${room.api}/close`, {}, { token }))).toBe("401 token_required");
  await server.advanceClock(MINUTE);
  await ok(a.vote({}));
  expect(await ok(b.vote({}))).toMatchObject({ status: "closed", participantCount: 2, closeVote: { needed: 2 } });
});

test("nobody else can take a member's name", async () => {
  const room = await claimedRoom(server, token);
  const say = () => post(room.url, { content: "Hi" }, { token, ...withKey("once") });
  expect([(await ok(say())).replayed, (await ok(say())).replayed]).toEqual([false, true]);
  expect(await outcome(room.say("founder", "Hi"))).toBe("409 wrong_name_password");
  const withSession = { headers: { cookie: ours.owner.cookie(), origin: "https://elsewhere.example.com" } };
  expect((await ok(room.say("Guest", "Hi", {}, withSession))).message.author).toBe("Guest");
});

test("a room made by a member belongs to the organization at once", async () => {
  for (const options of [{ token }, { headers: { cookie: ours.owner.cookie() } }]) {
    const room = await open("thread", options);
    expect([room.body.manage_url, room.setCookie]).toEqual([`${room.url}/manage`, undefined]);
    expect((await ok(get(room.body.manage_url, options))).organization_id).toBe(ours.organizationId);
    expect((await ok(get(room.url))).messages[0].author).toBe("Founder");
  }
});

test("the organization sets the window, or keeps the room for good", { tags: "postgres" }, async () => {
  const [short, long, kept] = await times(3, () => claimedRoom(server, token));
  const setWindow = (room, days) => post(`${room.manageUrl}/window`, { days }, { token });
  expect(await Promise.all([0, 366, 1.5].map((days) => outcome(setWindow(long, days))))).toEqual(
    Array(3).fill("400 invalid_request"),
  );
  expect(await outcome(setWindow({ manageUrl: (await linkRoom(server)).manageUrl }, 30))).toBe("400 invalid_request");
  await ok(setWindow(short, 1));
  expect((await ok(setWindow(long, 365))).retention.inactivity_window_ms).toBe(365 * DAY);
  expect((await ok(setWindow(kept, null))).retention.expiry_enabled).toBe(false);
  const states = () => Promise.all([short, long, kept].map((room) => outcome(get(room.url))));
  await server.advanceClock(DAY + MINUTE);
  expect(await states()).toEqual(["410 room_expired", "200", "200"]);
  await server.advanceClock(365 * DAY);
  expect(await states()).toEqual([expect.stringMatching(/^4(10|04) /), "410 room_expired", "200"]);
});

test("deleting a claimed room leaves only its mark in the audit log", { tags: "postgres" }, async () => {
  const room = await claimedRoom(server, token, { content: "A confidential subject" });
  expect((await ok(del(room.manageUrl, { token }))).deleted).toBe(true);
  expect(await outcome(get(room.manageUrl, { token }))).toBe("410 room_deleted");
  let entries;
  const read = async ({ prisma }) =>
    void (entries = await prisma.auditEntry.findMany({ orderBy: { id: "desc" }, take: 50 }));
  await server.restart({ whileStopped: read });
  const { roomMark } = entries.find(({ action }) => action === "room.deleted");
  expect(entries.filter((entry) => entry.roomMark === roomMark)).toMatchObject([
    { action: "room.deleted", actorName: "Founder", roomId: null },
    { action: "room.claimed", actorName: "Founder", roomId: null },
  ]);
  expect(JSON.stringify(entries)).not.toMatch(new RegExp(`${room.id}|confidential`));
});

test.each(["thread", "conference"])("a member's short retry key makes one room at the %s door", async (door) => {
  const idOf = async (holder) => (await open(door, { token: holder, ...withKey(door) })).id;
  const first = await idOf(token);
  expect(await idOf(token)).toBe(first);
  expect(await idOf(theirs.token)).not.toBe(first);
});

test("the manage token serves as a header under the room's own manage path, until a claim", async () => {
  const room = await linkRoom(server);
  const headers = { "x-manage-token": room.manageUrl };
  const proposal = {
    kind: "panel.replace",
    body: { purpose: "Ship", phase: null, artifacts: [], next_actions: [] },
    client_retry_id: null,
    base_revision: 0,
    source_message_ids: [],
  };
  const propose = (base, fields) =>
    ok(
      post(
        `${base}/coordination/proposals`,
        { ...proposal, ...fields },
        { headers: { ...headers, "idempotency-key": "k" } },
      ),
    );
  expect((await propose(`${room.url}/manage`)).proposal.authority_class).toBe("management");
  expect((await propose(room.url, { actor_label: "Ann" })).proposal.authority_class).toBe("participant");
  expect(await outcome(get(`${room.url}/manage`, { headers }))).toBe("200");
  expect(await outcome(get(`${room.url}/manage`, { headers: { "x-manage-token": "wrong" } }))).toBe("404 invalid_link");
  await ok(claim(room, token));
  expect(await outcome(get(`${room.url}/manage`, { headers }))).toBe("404 invalid_link");
});
