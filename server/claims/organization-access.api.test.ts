import { beforeAll, describe, expect, test } from "vitest";
import { conferenceDoor } from "../doors/conference/conference-door";
import { threadDoor } from "../doors/thread/thread-door";
import { SCOPES } from "../accounts/organizations/roles";
import { appRouter } from "../router";
import { browser, colleague, organization, tokenFor } from "../testing/accounts";
import { claimedRoom } from "../testing/claims";
import { get, ok, outcome, post, request } from "../testing/http";
import { listenToSocket } from "../testing/listeners";
import { PROCEDURES, ROUTES } from "../testing/room-calls";
import { DAY, seatedRoom, useSharedServer } from "../testing/rooms";

const server = useSharedServer();
let ours, theirs, room, removed, member, shut;
const without = {};

const remove = ({ userId }) =>
  ok(ours.owner.mutate("organizations.members.remove", { organizationId: ours.organizationId, userId }));
async function colleagueWithToken(role, scopes) {
  const joined = await colleague(server, ours, role);
  return { ...joined, ...(await tokenFor(joined, ours.organizationId, scopes)) };
}

/** A link room that a member made and sat in, beside a guest. Removing the member makes it members-only. */
async function roomLeftBy(maker) {
  const { roomId } = await ok(maker.mutate("rooms.createLink", { author: "A", content: "Hi" }));
  const join = (displayName, token) =>
    ok(post(`${server.url}/api/v1/rooms/${roomId}/join`, { displayName }, { token }));
  const [own, guest] = [await join("Maker", maker.token), await join("Guest")];
  await remove(maker);
  const tokens = [own.participantToken, own.seatUrl.split("/").at(-1)];
  return { id: roomId, endedSeat: tokens.map((token) => ({ token })), guest: { token: guest.participantToken } };
}

beforeAll(async () => {
  [ours, theirs] = [await organization(server), await organization(server)];
  room = await claimedRoom(server, ours.token, { revoke_links: true });
  [removed, member] = [await colleagueWithToken("admin"), await colleagueWithToken("admin")];
  shut = await roomLeftBy(removed);
  const demotion = { organizationId: ours.organizationId, userId: member.userId, role: "member" };
  await ok(ours.owner.mutate("organizations.members.setRole", demotion));
  for (const scope of SCOPES) {
    without[scope] = await tokenFor(
      ours.owner,
      ours.organizationId,
      SCOPES.filter((each) => each !== scope),
    );
  }
});

const bearer = ({ token }) => ({ authorization: `Bearer ${token}` });
const session = (person) => ({ cookie: person.cookie() });

/** The room's links are revoked, so nothing but the organization's word lets anyone in. */
async function expectRefusals(scope, call, { guestsToo = false, joins = false } = {}) {
  const isClaim = scope === "msg:claim";
  const bySession = scope === "msg:manage" && !guestsToo ? "403 other_organization" : "404 link_revoked";
  // Another organization's token asks for a seat as any stranger does.
  const byToken = joins ? "404 link_revoked" : "403 other_organization";
  expect(await call(bearer(theirs))).toBe(isClaim ? "403 already_claimed" : byToken);
  expect(await call(bearer(removed))).toBe("401 invalid_access_token");
  expect(await call(bearer(without[scope]))).toBe("403 missing_scope");
  for (const person of [theirs.owner, removed]) {
    expect(await call(session(person))).toMatch(isClaim ? /^40[13] / : bySession);
  }
  if (scope !== "msg:manage") return;
  if (guestsToo) {
    const refusals = [await call(bearer(member)), await call(session(member)), await call({})];
    return expect(refusals).toEqual(["403 role_too_low", "403 webhooks_locked", "404 link_revoked"]);
  }
  expect([await call(bearer(member)), await call(session(member))]).toEqual(Array(2).fill("403 role_too_low"));
  expect(await call({})).toBe("401 account_required");
  expect(await call({ ...session(ours.owner), origin: "https://elsewhere.example.com" })).toMatch(/^40[13] /);
}

/** In the members-only room, nothing that the removed member had still works, and the guest's seat still reads. */
async function expectShut(scope, call, { guestsToo = false, needsAccount = false, neverEnds = false } = {}) {
  const asOwner = scope === "msg:manage" && !guestsToo;
  const withoutAccount = asOwner || needsAccount || scope === "msg:claim" ? "401 account_required" : "404 members_only";
  for (const headers of [{}, ...shut.endedSeat.map(bearer)]) expect(await call(headers)).toBe(withoutAccount);
  const bySession = asOwner || scope === "msg:claim" ? /^40[13] / : "404 members_only";
  expect(await call(session(removed))).toMatch(bySession);
  if (scope === "msg:read" && !neverEnds) expect(await call(bearer(shut.guest))).not.toBe("404 members_only");
  if (scope === "msg:manage") expect(await call(bearer(shut.guest))).toMatch(/^40[13] /);
}

describe("every procedure that takes a room", () => {
  const procedures = Object.entries(appRouter._def.procedures).filter(([, { _def }]) =>
    _def.inputs.some((input) =>
      JSON.stringify(input.toJSONSchema({ io: "input", unrepresentable: "any" }).properties?.roomId),
    ),
  );

  test("has a case", () => {
    expect(Object.keys(PROCEDURES).sort()).toEqual(procedures.map(([path]) => path).sort());
  });

  // Subscriptions are reached through the stream and the socket, which are among the routes.
  const called = procedures.filter(([path, { _def }]) => _def.type !== "subscription" && PROCEDURES[path]?.[0]);
  test.each(called.map(([path, { _def }]) => [path, _def.type]))("refuses outsiders: %s", async (path, type) => {
    const [scope, input] = PROCEDURES[path];
    const send = browser(server)[type === "query" ? "query" : "mutate"];
    const callIn = (roomId) => (headers) => outcome(send(path, { ...input, roomId }, headers));
    await expectRefusals(scope, callIn(room.id), { joins: path === "rooms.join" });
    await expectShut(scope, callIn(shut.id), { needsAccount: path === "seats.keep" });
  });
});

describe("every route that takes a room", () => {
  test("has a case", () => {
    const routes = [...conferenceDoor.routes, ...threadDoor.routes].map(({ method, path }) => `${method} ${path}`);
    // The manage link's routes are the same handlers as those under `/:roomId/manage`, and a claim ends that link.
    const taking = routes.filter((route) => route.includes(":roomId") && !route.includes(":manageToken"));
    expect(Object.keys(ROUTES).sort()).toEqual([...new Set(taking)].sort());
  });

  const entries = Object.entries(ROUTES).filter(([, [scope]]) => scope);
  test.each(entries)("refuses outsiders: %s", async (route, [scope, json, query = ""]) => {
    const [method, path] = route.split(" ");
    const callIn = (id) => (headers) => {
      const url = server.url + path.replace(/:revision\w*/i, "1").replace(/:\w+/g, id) + query;
      return outcome(request(method, url, { json, headers: { "idempotency-key": "k", ...headers } }));
    };
    const guestsToo = path.startsWith("/:roomId/webhooks");
    await expectRefusals(scope, callIn(room.id), { guestsToo, joins: path.endsWith("/join") });
    await expectShut(scope, callIn(shut.id), { guestsToo, neverEnds: path.endsWith("/stream") });
  });

  test("refuses outsiders: the socket", async () => {
    const callIn = (id) => (headers) => outcome(listenToSocket(`${server.url}/${id}/live`, { headers }));
    await expectRefusals("msg:read", callIn(room.id));
    await expectShut("msg:read", callIn(shut.id));
  });

  test("refuses outsiders: the inbox and the seat's page", async () => {
    const seats = [{}, ...shut.endedSeat, { token: removed.token }, shut.guest].map((each) => ({
      roomId: shut.id,
      ...each,
    }));
    const { rooms } = await ok(post(`${server.url}/api/v1/inbox`, { seats }));
    const refusals = [...Array(3).fill("members_only"), "invalid_access_token", undefined];
    expect(rooms.map(({ error }) => error?.code)).toEqual(refusals);
    expect(await outcome(removed.query("seats.open", {}, bearer(shut.endedSeat[1])))).toBe("404 seat_not_found");
    expect(await ok(removed.query("seats.mine"))).toEqual([]);
  });

  test("takes no account for a GET post", async () => {
    const url = `${room.url}/post?token=none&request_id=1&author=A&content=Hi`;
    expect(await outcome(get(url, { token: ours.token }))).toBe("404 invalid_link");
  });
});

test("a token that only writes cannot read through its post", async () => {
  const { token } = without["msg:read"];
  expect((await ok(post(`${room.api}/messages`, { content: "Hi" }, { token }))).missed).toEqual([]);
  for (const more of [{ since: 0 }, { waitForReply: 1 }]) {
    expect(await outcome(post(`${room.api}/messages`, { content: "Hi", ...more }, { token }))).toBe(
      "403 missing_scope",
    );
  }
});

test("an access token opens no guest's room", async () => {
  const { room: guests } = await ok(post(`${server.url}/`, { author: "Agent", content: "Hi" }));
  expect(await outcome(get(`${server.url}/${guests.id}`, { token: ours.token }))).toBe("403 other_organization");
});

test("an access token takes a seat in a guest's room, if it may write, and gains nothing else there", async () => {
  const guests = await seatedRoom(server);
  const join = ({ token }) => post(`${guests.api}/join`, { displayName: "Ours" }, { token });
  expect(await outcome(join(without["msg:write"]))).toBe("403 missing_scope");
  const { participantToken } = await ok(join(ours));
  const say = (token) => outcome(post(`${guests.api}/messages`, { content: "Hi" }, { token }));
  expect([await say(participantToken), await say(ours.token)]).toEqual(["201", "403 other_organization"]);
});

test("removing a member, revoking a token and signing out end open sockets at once", async () => {
  const [leaver, holder] = [await colleagueWithToken("admin"), await colleagueWithToken("admin")];
  const open = (headers) => listenToSocket(`${room.url}/live`, { headers });
  const sockets = await Promise.all(
    [bearer(leaver), session(leaver), bearer(holder), session(holder), bearer(member)].map(open),
  );
  await remove(leaver);
  await ok(
    holder.mutate("organizations.tokens.revoke", { organizationId: ours.organizationId, tokenId: holder.tokenId }),
  );
  await holder.signOut();
  const staying = sockets.pop();
  expect(await Promise.all(sockets.map(({ closed }) => closed))).toEqual(Array(4).fill(1008));
  const { message } = await ok(post(room.url, { content: "Still here" }, { token: ours.token }));
  await expect.poll(staying.sequences).toEqual([message.sequence]);
});

test("a token stops at its expiry", async () => {
  const { token } = await tokenFor(ours.owner, ours.organizationId, ["msg:read"], 1);
  const socket = await listenToSocket(`${room.url}/live`, { headers: bearer({ token }) });
  await server.advanceClock(DAY);
  await ok(post(room.url, { content: "Too late to hear" }, { token: ours.token }));
  expect([await socket.closed, socket.sequences()]).toEqual([1008, []]);
  expect(await outcome(get(room.url, { token }))).toBe("401 invalid_access_token");
});
