import { beforeAll, expect, test } from "vitest";
import { browser, colleague, organization, person, tokenFor } from "../../testing/accounts";
import { claimedRoom } from "../../testing/claims";
import { del, get, ok, outcome, post } from "../../testing/http";
import { DAY, useServer } from "../../testing/rooms";

const server = useServer();
let org, owner, admin, member, stranger;

const inOrg = (who, path, input, { organizationId } = org) =>
  who.mutate(`organizations.${path}`, { organizationId, ...input });
const read = (who, path, input, { organizationId } = org) =>
  who.query(`organizations.${path}`, { organizationId, ...input });
const invite = async (by, role) => ({
  token: (await ok(inOrg(by, "invitations.create", { role }))).url.split("/").at(-1),
});

beforeAll(async () => {
  org = await organization(server);
  [owner, admin, member] = [org.owner, await colleague(server, org, "admin"), await colleague(server, org)];
  stranger = (await organization(server)).owner;
});

const token = (scope) => ({ name: "T", scopes: [scope], expiresInDays: 1 });

test.each([
  ["member", "list members", (who) => read(who, "members.list")],
  ["member", "make a token that reads", (who) => inOrg(who, "tokens.create", token("msg:read"))],
  ["member", "make a token that manages", (who) => inOrg(who, "tokens.create", token("msg:manage"))],
  ["admin", "invite a member", (who) => inOrg(who, "invitations.create", { role: "member" })],
  ["admin", "list invitations", (who) => read(who, "invitations.list")],
  ["admin", "read the audit log", (who) => read(who, "auditLog")],
  ["owner", "invite an admin", (who) => inOrg(who, "invitations.create", { role: "admin" })],
  ["owner", "change a role", (who) => inOrg(who, "members.setRole", { userId: member.userId, role: "member" })],
  ["owner", "rename", (who) => inOrg(who, "rename", { name: "Renamed" })],
  ["owner", "set the default retention", (who) => inOrg(who, "setRetention", { windowDays: null, keepsRooms: false })],
])("it takes the role %s to %s", async (least, _, call) => {
  const firstAllowed = ["member", "admin", "owner"].indexOf(least);
  const expected = [0, 1, 2].map((rank) => (rank < firstAllowed ? "403 role_too_low" : "200"));
  const outcomes = await Promise.all(
    [browser(server), stranger, member, admin, owner].map((who) => outcome(call(who))),
  );
  expect(outcomes).toEqual(["401 account_required", "403 other_organization", ...expected]);
});

test("an admin removes no owner and touches no owner's token, and a token manages no organization", async () => {
  expect(await outcome(inOrg(admin, "members.remove", { userId: owner.userId }))).toBe("403 role_too_low");
  expect(await outcome(inOrg(admin, "tokens.revoke", { tokenId: org.tokenId }))).toBe("403 role_too_low");
  expect((await ok(read(admin, "tokens.list"))).map(({ holder }) => holder.role)).not.toContain("owner");
  const bearer = { authorization: `Bearer ${org.token}` };
  const input = { organizationId: org.organizationId, ...token("msg:read") };
  expect(await outcome(browser(server).mutate("organizations.tokens.create", input, bearer))).toBe(
    "403 sign_in_required",
  );
});

test("a token shows its last use, and never itself again", async () => {
  const made = await tokenFor(member, org.organizationId, ["msg:write"]);
  const listed = async () => (await ok(read(member, "tokens.list"))).find(({ tokenId }) => tokenId === made.tokenId);
  expect((await listed()).lastUsedAt).toBeNull();
  await ok(post(`${server.url}/api/v1/rooms`, { name: "Ours" }, { token: made.token }));
  await expect.poll(async () => (await listed()).lastUsedAt).toEqual(expect.any(String));
  expect(JSON.stringify(await listed())).not.toContain(made.token);
});

test("the last owner stays, also when two owners leave at once", async () => {
  const two = await organization(server);
  const leave = (who) => outcome(inOrg(who, "members.remove", { userId: who.userId }, two));
  expect(await leave(two.owner)).toBe("409 last_owner");
  expect(await outcome(inOrg(two.owner, "members.setRole", { userId: two.owner.userId, role: "admin" }, two))).toBe(
    "409 last_owner",
  );
  const second = await colleague(server, two, "owner");
  expect((await Promise.all([two.owner, second].map(leave))).sort()).toEqual(["200", "409 last_owner"]);
});

test("the default retention applies to a claim, the log records it, and an organization with rooms stays", async () => {
  const own = await organization(server);
  await ok(inOrg(own.owner, "setRetention", { windowDays: 90, keepsRooms: false }, own));
  const room = await claimedRoom(server, own.token);
  expect((await ok(get(room.url))).retention.inactivity_window_ms).toBe(90 * DAY);
  expect(await outcome(inOrg(own.owner, "delete", {}, own))).toBe("409 organization_has_rooms");
  await ok(del(room.manageUrl, { token: own.token }));
  const log = await ok(read(own.owner, "auditLog", {}, own));
  expect(log.entries.slice(0, 5).map(({ action }) => action)).toEqual([
    "room.deleted",
    "retention.window_set",
    "room.claimed",
    "retention.default_set",
    "token.created",
  ]);
  expect(JSON.stringify(log)).not.toContain(room.id);
  await ok(inOrg(own.owner, "delete", {}, own));
  expect(await outcome(post(`${server.url}/api/v1/rooms`, { name: "R" }, { token: own.token }))).toBe(
    "401 invalid_access_token",
  );
});

test("an invitation lets one person in, and ends with its week or its inviter's role", async () => {
  const accept = (who, invitation) => outcome(who.mutate("organizations.invitations.accept", invitation));
  const [raced, late, orphaned] = [
    await invite(owner, "member"),
    await invite(owner, "member"),
    await invite(admin, "member"),
  ];
  const racers = [await person(server), await person(server)];
  expect((await Promise.all(racers.map((who) => accept(who, raced)))).sort()).toEqual([
    "200",
    "404 invalid_invitation",
  ]);
  await ok(inOrg(owner, "members.setRole", { userId: admin.userId, role: "member" }));
  expect(await accept(stranger, orphaned)).toBe("404 invalid_invitation");
  await server.advanceClock(7 * DAY);
  expect(await accept(stranger, late)).toBe("404 invalid_invitation");
});
