import { beforeAll, describe, expect, test } from "vitest";
import { browser, colleague, organization, tokenFor } from "../testing/accounts";
import { claim } from "../testing/claims";
import { useCommandLine } from "../testing/command-line";
import { download, upload } from "../testing/files";
import { del, get, ok, outcome, post } from "../testing/http";
import { listenToSocket, listenToStream } from "../testing/listeners";
import { connectMcp } from "../testing/mcp";
import { DAY, linkRoom, seatedRoom } from "../testing/rooms";
import { deal, takeSeat } from "../testing/signers";
import { addWebhook, useHookedServer } from "../testing/webhooks";

const { server, receiver } = useHookedServer();
const parlour = useCommandLine(server);
const SHUT = "404 members_only";
let team;
beforeAll(async () => void (team = await organization(server)));

const manage = (room, path, body, options) =>
  post(`${room.url}/manage${path}`, body, { token: team.token, ...options });
const setAccess = (room, members_only) => manage(room, "/access", { members_only });
const atWatchId = (room) => `${server.url}/${room.watchId}`;
async function claimed(pending) {
  const room = await pending;
  await ok(claim(room, team.token));
  return room;
}
async function auditOf({ owner, organizationId }, room) {
  const { entries } = await ok(owner.query("organizations.auditLog", { organizationId }));
  return entries.filter((entry) => !room || entry.room?.roomId === room.id).map(({ action }) => action);
}

describe("a members-only room", () => {
  test("shuts its links at once, keeps its seats, and opens again", { tags: "postgres" }, async () => {
    const room = await claimed(linkRoom(server, { listed: true }));
    const guest = await takeSeat(server, room, "Guest");
    const file = await ok(upload(room.api, "plan.txt", "The plan", { token: guest.token }));
    await ok(guest.say("Attached", { files: [file.id] }));
    const hook = await addWebhook(room.url, receiver.inbox());
    const stream = await listenToStream(`${room.api}/stream`);
    const watcher = await listenToSocket(`${atWatchId(room)}/live`);
    const seated = await listenToSocket(`${room.url}/live`, { headers: { authorization: `Bearer ${guest.token}` } });
    const waiting = get(`${room.url}?after=3&wait=30`);

    expect(await ok(setAccess(room, true))).toMatchObject({ members_only: true, listed: false });
    expect([await watcher.closed, await outcome(waiting)]).toEqual([1008, SHUT]);
    await expect.poll(() => stream.of("gone").length).toBe(1);
    const byLink = [
      get(atWatchId(room)),
      get(atWatchId(room), { token: guest.token }),
      get(file.url),
      room.say("Opener", "With the name's password"),
      post(`${room.api}/join`, { displayName: "Second" }, { token: guest.token }),
    ];
    expect(await Promise.all(byLink.map(outcome))).toEqual(byLink.map(() => SHUT));
    expect(await outcome(manage(room, "/listing", { listed: true }))).toBe("409 links_closed");
    expect(await outcome(get(`${room.url}/webhooks`, { token: guest.token }))).toBe("403 webhooks_locked");

    const { posted } = await ok(guest.say("Still here"));
    await expect.poll(seated.sequences).toEqual([posted.seq]);
    expect((await ok(guest.person.page())).room.membersOnly).toBe(true);
    expect((await download(file.url, { authorization: `Bearer ${guest.token}` })).bytes.toString()).toBe("The plan");
    expect(await ok(team.owner.query("rooms.get", { roomId: room.watchId }))).toMatchObject({ watchOnly: true });

    await ok(del(`${room.url}/manage/participants/Guest`, { token: team.token }));
    expect([await seated.closed, await outcome(guest.read())]).toEqual([1008, SHUT]);

    await ok(setAccess(room, false));
    await ok(room.say("Opener", "Back again"));
    expect([(await hook.view()).status, hook.received()]).toEqual(["disabled", []]);
    expect(await auditOf(team, room)).toEqual(["room.opened", "room.members_only", "room.claimed"]);
  });

  test("needs an organization, and cannot undo a revocation", async () => {
    const room = await linkRoom(server);
    expect(await outcome(post(`${room.manageUrl}/access`, { members_only: true }))).toBe("409 organization_required");
    await ok(claim(room, team.token, { revoke_links: true }));
    expect(await outcome(setAccess(room, false))).toBe("409 links_closed");
  });

  test("gives one seat for one invitation, at every door, also in a race", { tags: "postgres" }, async () => {
    const room = await claimed(seatedRoom(server, { maxParticipants: 5, password: "for members" }));
    const invite = (options) => manage(room, "/invitations", { note: "Supplier" }, options);
    expect(await outcome(invite())).toBe("409 not_members_only");
    await ok(setAccess(room, true));
    const retried = { headers: { "idempotency-key": "k" } };
    const first = await ok(invite(retried));
    expect(await ok(invite(retried))).toEqual(first);
    expect((await get(first.url)).text).toBe(first.invite);

    const join = (invitation, displayName, { api } = room) =>
      post(`${api}/join`, { displayName, invitation }, { headers: { "idempotency-key": displayName } });
    expect(await outcome(join(first.url, "Elsewhere", await seatedRoom(server)))).toBe("404 invalid_invitation");
    const raced = await Promise.all(["A", "B", "C"].map((name) => join(first.url, name)));
    expect(raced.map(({ status }) => status).sort()).toEqual([201, 404, 404]);
    const winner = raced.find(({ status }) => status === 201).body;
    expect(await ok(join(first.url, winner.participant.displayName))).toEqual(winner);
    expect(await outcome(get(first.url))).toBe("404 invalid_invitation");

    const mcp = await connectMcp(server);
    const room_url = (await ok(invite())).url;
    const { participant_token } = await mcp.use("join_room", { room_url, display_name: "Over MCP" });
    await mcp.use("write_document", { room_url, participant_token, base_version: 0, text: "Terms" });
    for (const tool of ["read_room", "get_room_status", "read_document", "export_room", "read_coordination"]) {
      await mcp.use(tool, { room_url, participant_token });
      expect((await mcp.refusal(tool, { room_url })).code).toBe("members_only");
    }
    expect(await parlour(["join", (await ok(invite())).url, "--as", "Shell"])).toMatchObject({ code: 0 });
    for (const command of ["read", "export", "document"]) {
      expect(await parlour([command, room.url, "--as", "Shell"])).toMatchObject({ code: 0 });
    }

    const [withdrawn, late] = [await ok(invite()), await ok(invite())];
    await ok(del(`${room.url}/manage/invitations/${withdrawn.id}`, { token: team.token }));
    const { invitations } = await ok(get(`${room.url}/manage/invitations`, { token: team.token }));
    expect(invitations).toEqual([{ id: late.id, note: "Supplier", expires_at: late.expires_at }]);
    expect(await outcome(join(withdrawn.url, "Withdrawn"))).toBe("404 invalid_invitation");
    await server.advanceClock(7 * DAY);
    expect(await outcome(join(late.url, "Late"))).toBe("404 invalid_invitation");
  });

  test("can be an organization's default, for what it makes and claims", async () => {
    const { owner } = await organization(server);
    const request = { name: "Private", membersOnly: true, idempotencyKey: "k" };
    const { organizationId } = await ok(owner.mutate("organizations.create", request));
    expect(await ok(owner.mutate("organizations.create", request))).toEqual({ organizationId });
    const { token } = await tokenFor(owner, organizationId);
    const open = (more) => post(`${server.url}/api/v1/rooms`, { name: "Plans", ...more }, { token });

    const made = await ok(open());
    expect(made.invite).toContain("ACCESS_TOKEN");
    const join = (options) => post(`${server.url}/api/v1/rooms/${made.roomId}/join`, { displayName: "A" }, options);
    expect([await outcome(join()), await outcome(join({ token }))]).toEqual([SHUT, "201"]);
    expect(await outcome(open({ listed: true }))).toBe("409 links_closed");
    const guests = await linkRoom(server);
    const key = crypto.randomUUID();
    expect(await ok(claim(guests, token, { key }))).toEqual(await ok(claim(guests, token, { key })));
    expect(await outcome(get(guests.url))).toBe(SHUT);

    await ok(owner.mutate("organizations.setAccess", { organizationId, membersOnly: false }));
    expect([await outcome(get((await ok(open())).viewerUrl)), await outcome(get(made.viewerUrl))]).toEqual([
      "200",
      SHUT,
    ]);
    expect(await auditOf({ owner, organizationId })).toContain("organization.access_set");
  });
});

test("any owner replaces the watch link, and what was certified still verifies", async () => {
  const { room, seller, buyer } = await deal(server, { listed: true });
  await ok(seller.say(`We are at ${room.url}`));
  await ok(seller.write(0, "Deal"));
  for (const party of [seller, buyer]) await ok(party.approve(1));
  const watcher = await listenToSocket(`${atWatchId(room)}/live`);
  expect((await ok(post(`${room.manageUrl}/listing`, { listed: false }))).notice).toContain("can still read it");

  await ok(post(`${room.manageUrl}/watch-link`));
  const { watch_url } = await ok(post(`${room.manageUrl}/watch-link`));
  expect([await watcher.closed, await outcome(get(atWatchId(room)))]).toEqual([1008, "404 room_not_found"]);
  expect((await get(watch_url)).text).not.toContain(room.id);
  const inHome = (name) => `${parlour.home}/${name}`;
  await parlour(["document", "certificate", room.url, "--output", parlour.home]);
  const verify = ["verify", inHome("certificate.jws"), inHome("document.md"), "--keys", inHome("jwks.json")];
  for (const url of [room.url, watch_url]) {
    await parlour(["export", url, "--json", "--output", inHome("export.json")]);
    expect(await parlour([...verify, "--export", inHome("export.json")])).toMatchObject({ code: 0 });
  }
});

test("a member manages the rooms that they made, and no others", async () => {
  const [maker, other] = [await colleague(server, team), await colleague(server, team)];
  const { roomId } = await ok(maker.mutate("rooms.create", { name: "Mine" }));
  const pause = (person) => outcome(person.mutate("owner.setPaused", { roomId, paused: true }));
  expect([await pause(maker), await pause(other), await pause(browser(server))]).toEqual([
    "200",
    "403 role_too_low",
    "401 account_required",
  ]);
  const withScopes = async (person, scopes) =>
    outcome(
      get(`${server.url}/${roomId}/manage`, { token: (await tokenFor(person, team.organizationId, scopes)).token }),
    );
  expect([await withScopes(maker), await withScopes(maker, ["msg:write"]), await withScopes(other)]).toEqual([
    "200",
    "403 missing_scope",
    "403 role_too_low",
  ]);
});

describe("removing a member", () => {
  test("lists the seats that came from their invitations, however old, and ends them if asked", async () => {
    const org = await organization(server);
    const leaver = await colleague(server, org, "admin");
    const { roomId } = await ok(org.owner.mutate("rooms.create", { name: "Plans", maxParticipants: 3 }));
    await ok(org.owner.mutate("owner.setAccess", { roomId, membersOnly: true }));
    const api = `${server.url}/api/v1/rooms/${roomId}`;
    const guestOf = async (inviter, displayName) => {
      const { url: invitation } = await ok(inviter.mutate("owner.invitations.create", { roomId }));
      return { token: (await ok(post(`${api}/join`, { displayName, invitation }))).participantToken };
    };
    const theirs = await guestOf(leaver, "Alias");
    await server.advanceClock(8 * DAY);
    const ours = await guestOf(org.owner, "Customer");
    const member = { organizationId: org.organizationId, userId: leaver.userId };
    const { guests } = await ok(org.owner.query("organizations.members.holdings", member));
    expect(guests).toEqual({ count: 1, firstNames: ["Alias in Plans"] });
    await ok(org.owner.mutate("organizations.members.remove", { ...member, end: ["guests"] }));
    expect([await outcome(get(api, theirs)), await outcome(get(api, ours))]).toEqual([SHUT, "200"]);
  });

  async function leaverWithEverything() {
    const org = await organization(server);
    const { organizationId, owner } = org;
    const leaver = await colleague(server, org, "admin", "Leaver");
    const open = async (person, name) => (await ok(person.mutate("rooms.create", { name, maxParticipants: 3 }))).roomId;
    const [made, sat, other] = [await open(leaver, "Made"), await open(owner, "Sat"), await open(owner, "Other")];
    const seat = await ok(leaver.mutate("rooms.join", { roomId: sat, displayName: "Theirs", voice: "person" }));
    // Replacing the link while signed out takes the seat out of their dashboard, and hides nothing.
    const asSeat = { authorization: `Bearer ${seat.seatUrl.split("/").at(-1)}` };
    await ok(leaver.mutate("signers.setAccountLock", { roomId: sat, locks: false }, asSeat));
    const { seatUrl } = await ok(browser(server).mutate("seats.replaceLink", { roomId: sat }, asSeat));

    const hookBy = async (person, inbox) =>
      (await ok(person.mutate("webhooks.create", { roomId: other, asOwner: true, fields: { url: inbox.url } })))
        .webhook;
    const inboxes = { theirs: receiver.inbox(), diverted: receiver.inbox(), ours: receiver.inbox() };
    await hookBy(leaver, inboxes.theirs);
    await hookBy(owner, inboxes.ours);
    const diversion = { webhookId: (await hookBy(owner, receiver.inbox())).id, fields: { url: inboxes.diverted.url } };
    await ok(leaver.mutate("webhooks.update", { roomId: other, asOwner: true, ...diversion }));
    const { appId } = await ok(leaver.mutate("apps.create", { organizationId, name: "Shop" }));
    const { key } = await ok(leaver.mutate("apps.keys.create", { appId, name: "Live", scopes: ["rooms:read"] }));

    const member = { organizationId, userId: leaver.userId };
    const reach = () =>
      Promise.all(
        [
          ...[made, sat, other].map((roomId) => get(`${server.url}/${roomId}`)),
          get(`${server.url}/api/v1/rooms/${sat}/me`, { token: seatUrl.split("/").at(-1) }),
          get(`${server.url}/v1/rooms`, { token: key }),
        ].map(outcome),
      );
    return { ...org, leaver, member, made, other, inboxes, reach };
  }

  test("shows what they hold, and by default ends it, with an entry for each", { tags: "postgres" }, async () => {
    const org = await leaverWithEverything();
    const { owner, leaver, member, made, other, inboxes } = org;
    await ok(leaver.mutate("owner.setAccess", { roomId: made, membersOnly: true }));
    const { url } = await ok(leaver.mutate("owner.invitations.create", { roomId: made }));
    await ok(leaver.mutate("owner.setAccess", { roomId: made, membersOnly: false }));
    const stranger = await colleague(server, org);
    expect(await outcome(stranger.query("organizations.members.holdings", member))).toBe("403 role_too_low");
    expect(await outcome(stranger.mutate("organizations.members.remove", member))).toBe("403 role_too_low");
    expect(await ok(owner.query("organizations.members.holdings", member))).toEqual({
      links: { count: 2, firstNames: ["Sat", "Made"] },
      otherLinks: { count: 1, firstNames: ["Other"] },
      seats: { count: 1, firstNames: ["Theirs in Sat"] },
      guests: { count: 0, firstNames: [] },
      webhooks: { count: 2, firstNames: ["Other", "Other"] },
      keys: { count: 1, firstNames: ["Live of Shop"] },
    });

    await ok(owner.mutate("organizations.members.remove", member));
    expect(await org.reach()).toEqual([SHUT, SHUT, "200", SHUT, "401 invalid_app_key"]);
    expect(await outcome(get(url))).toBe("404 invalid_invitation");
    await ok(owner.mutate("messages.post", { roomId: other, content: "After the leaving day" }));
    await expect.poll(() => inboxes.ours.received().length).toBe(1);
    expect([inboxes.theirs.received(), inboxes.diverted.received()]).toEqual([[], []]);
    expect((await auditOf(org)).slice(0, 7)).toEqual([
      "member.removed",
      "app.key_revoked",
      ...Array(2).fill("room.webhook_disabled"),
      "room.seat_ended",
      ...Array(2).fill("room.members_only"),
    ]);
  });

  test("ends only what was chosen", async () => {
    const { owner, member, reach } = await leaverWithEverything();
    await ok(owner.mutate("organizations.members.remove", { ...member, end: ["otherLinks"] }));
    expect(await reach()).toEqual(["200", "200", SHUT, "200", "200"]);
  });

  test("lets a member who leaves shut no room of another's", async () => {
    const { organizationId, owner, leaver, member, reach } = await leaverWithEverything();
    await ok(owner.mutate("organizations.members.setRole", { organizationId, userId: leaver.userId, role: "member" }));
    await ok(leaver.mutate("organizations.members.remove", { ...member, end: ["links", "otherLinks", "seats"] }));
    expect(await reach()).toEqual([SHUT, "200", "200", "401 invalid_token", "200"]);
  });
});
