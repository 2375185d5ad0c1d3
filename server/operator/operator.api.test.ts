// @module-tag postgres
import { afterAll, beforeAll, expect, test } from "vitest";
import { appRouter } from "../router";
import { browser, organization } from "../testing/accounts";
import { claimedRoom } from "../testing/claims";
import { run } from "../testing/command-line";
import { get, ok, outcome } from "../testing/http";
import { startReceiver } from "../testing/receiver";
import { linkRoom } from "../testing/rooms";
import { startServer } from "../testing/server";
import { addWebhook } from "../testing/webhooks";

// The overview's sums are plain SQL, which Postgres must take too.

let server, receiver, operator, token;

beforeAll(async () => {
  receiver = await startReceiver();
  server = await startServer({ env: { ...receiver.env, GUEST_QUOTA: "1MB" } });
  ({ owner: operator, token } = await organization(server, "Operator"));
});
afterAll(async () => {
  receiver.stop();
  await server.stop();
});

const admin = async (...args) =>
  (await run(process.execPath, ["dist/parlour.mjs", "admin", ...args], { env: server.env })).json;

async function refusalsFor(client, headers) {
  const procedures = Object.entries(appRouter._def.procedures).filter(([path]) => path.startsWith("operator."));
  expect(procedures.length).toBeGreaterThan(10);
  const calls = procedures.map(([path, { _def }]) =>
    client[_def.type === "query" ? "query" : "mutate"](path, {}, headers),
  );
  return [...new Set(await Promise.all(calls.map(outcome)))];
}

test("only a signed-in account that the command line has named gets in", async () => {
  expect(await refusalsFor(browser(server))).toEqual(["401 account_required"]);
  expect(await refusalsFor(operator)).toEqual(["403 operator_required"]);
  expect(await admin("grant-admin", "--email", operator.email)).toEqual({ user_id: operator.userId, admin: true });
  expect(await refusalsFor(browser(server), { authorization: `Bearer ${token}` })).toEqual(["403 sign_in_required"]);
  await ok(operator.query("operator.overview"));
});

test("the overview counts by holder and shows failing deliveries, with no words or ids of rooms", async () => {
  const content = `Confidential ${"x".repeat(10_000)}`;
  const [own, guests] = [await claimedRoom(server, token, { content }), await linkRoom(server, { content })];
  const inbox = receiver.inbox(500);
  const hook = await addWebhook(guests.url, inbox);
  await ok(guests.say("A", content));
  await hook.settles({ status: "retrying" });

  const { body, text } = await operator.query("operator.overview");
  expect(body.holdings).toMatchObject([
    { organizationId: null, rooms: 1, quota: 1_000_000, tokensThisMonth: 0 },
    { name: "Example", rooms: 1, quota: null },
  ]);
  expect(body.holdings.map(({ bytes }) => Math.floor(bytes / 10_000))).toEqual([2, 1]);
  expect(body.failing).toMatchObject([{ kind: "room", organization: null, waiting: 1, isDisabled: false }]);
  await ok(operator.mutate("operator.unlistRoom", { room: own.watchId }));
  const deleted = await operator.mutate("operator.deleteRoom", { room: guests.manageUrl });
  expect(await outcome(get(guests.url))).toBe("410 room_deleted");
  const shown = text + deleted.text + (await operator.query("operator.log")).text;
  for (const hidden of ["Confidential", own.id, own.watchId, guests.id, guests.watchId, inbox.url])
    expect(shown).not.toContain(hidden);
});

test("without mail the operator hands over a reset link, and every action that went through is logged", async () => {
  const email = "a_b@example.org";
  await ok(operator.mutate("operator.createUser", { email, org: "Other" }));
  const user = browser(server);
  expect(await outcome(user.mutate("accounts.reset.ask", { email }))).toBe("409 mail_unavailable");
  const { url } = await ok(operator.mutate("operator.resetLink", { email }));
  await ok(user.mutate("accounts.reset.use", { token: url.split("/").at(-1), newPassword: "one of my own" }));
  expect((await user.signIn(email, "one of my own")).status).toBe(200);

  const { accounts } = await ok(operator.query("operator.accounts", { search: "_" }));
  expect(accounts).toMatchObject([{ email, organizations: ["Other"], isConfirmed: false }]);
  await ok(operator.mutate("operator.suspend", { id: accounts[0].userId }));
  expect((await user.query("accounts.me")).body).toBeNull();
  expect(await outcome(operator.mutate("operator.resetLink", { email }))).toBe("403 account_suspended");

  const { entries } = await ok(operator.query("operator.log"));
  expect(entries.map(({ action, subject, actorEmail }) => [action, subject, actorEmail])).toEqual([
    ["suspend-user", email, operator.email],
    ["reset-link", email, operator.email],
    ["create-user", email, operator.email],
    ["delete-room", expect.stringMatching(/^room \w{6}$/), operator.email],
    ["unlist-room", expect.stringMatching(/^room \w{6}$/), operator.email],
    ["grant-admin", operator.email, null],
  ]);
  await admin("revoke-admin", "--id", operator.userId);
  expect(await outcome(operator.query("operator.log"))).toBe("403 operator_required");
});
