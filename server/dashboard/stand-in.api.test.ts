import { expect, test } from "vitest";
import { browser, colleague, organization } from "../testing/accounts";
import { useHostedServer } from "../testing/hosted";
import { get, ok, outcome, post } from "../testing/http";
import { SEAT_PAGE_PROCEDURES } from "../testing/room-calls";
import { admin as operator } from "../testing/upgrade/client";

const { server, team, app } = useHostedServer();
const sides = ["a", "b"].map((ref) => ({ ref, name: ref, voice: "person" }));

/** An admin has the room open in the dashboard. `as` makes a call for a side, in any browser. */
async function opened(fields) {
  const { id } = await ok(app.post("/rooms", { goal: "Agree.", sides, ...fields }));
  const admin = await colleague(server, team, "admin");
  const { text, body } = await admin.query("screen.read", { as: "appAdmin", appId: app.appId, roomId: id });
  const as = (side, client = admin) => {
    const headers = { "x-parlour-token": body.state.seats[side].standInToken };
    const call = (type) => (path, input) => client[type](path, { roomId: id, ...input }, headers);
    return { query: call("query"), mutate: call("mutate"), headers };
  };
  await ok(as(0).mutate("documents.write", { baseVersion: 0, text: "Terms" }));
  return { id, admin, as, text };
}

test("an admin acts for both sides under their own account, which the certificate says", async () => {
  const { as } = await opened();
  await ok(as(1).mutate("messages.post", { content: "Fine" }));
  await ok(as(0).mutate("documents.approve", { version: 1 }));
  const { certificate } = await ok(as(1).mutate("documents.approve", { version: 1 }));
  const { parties } = JSON.parse(Buffer.from(certificate.split(".")[1], "base64url"));
  expect(parties.map(({ credential }) => credential)).toEqual(["account", "account"]);
  const strict = await opened({ require: ["person"] });
  expect(await outcome(strict.as(0).mutate("documents.approve", { version: 1 }))).toBe("403 seat_page_required");
});

test("nothing that the dashboard can call gives a side's link or token, or a way to be sent one", async () => {
  const { id, admin, as, text } = await opened();
  const forApp = (path, input) => admin.mutate(`hosted.${path}`, { appId: app.appId, ...input });
  const withAgent = [sides[0], { ...sides[1], voice: "agent" }];
  const idempotencyKey = "the app's own key";
  await ok(
    app.post("/rooms", { goal: "Agree.", sides: withAgent }, { headers: { "idempotency-key": idempotencyKey } }),
  );
  const made = await forApp("open", { goal: "Agree.", sides: withAgent, idempotencyKey });
  expect([made.status, text + made.text]).toEqual([200, expect.not.stringMatching(/plr_(page|seat)_/)]);

  const keeping = Object.entries(SEAT_PAGE_PROCEDURES).filter(([path]) =>
    /replaceLink|keep|signers|notices\.(?!list)/.test(path),
  );
  const refused = [
    ...["seat", "token"].map((path) => forApp(path, { id, ref: "a" })),
    ...keeping.map(([path, input]) => as(0).mutate(path, input)),
    as(0).mutate("seats.setVoice", { voice: "agent" }),
    as(0).mutate("webhooks.create", { asSeat: true, fields: { url: "https://example.com/" } }),
  ];
  expect(await Promise.all(refused.map(outcome))).toEqual(refused.map(() => "403 seat_page_required"));
});

const LOSSES = {
  removed: (member) => ok(team.owner.mutate("organizations.members.remove", member)),
  demoted: (member) => ok(team.owner.mutate("organizations.members.setRole", { ...member, role: "member" })),
  suspended: (_, { email }) => operator(".", server.env, "suspend-user", "--email", email),
};

test.each(Object.keys(LOSSES))(
  "an admin who is %s can no longer read or act, and a wait of theirs ends",
  async (loss) => {
    const { admin, as } = await opened();
    const waiting = as(0).query("messages.read", { since: 1, wait: 30 });
    await LOSSES[loss]({ organizationId: team.organizationId, userId: admin.userId }, admin);
    const calls = [
      waiting,
      as(0).query("documents.get"),
      as(0).mutate("corner.tell", { content: "Hi" }),
      as(0).mutate("seats.tryNow"),
      as(1).mutate("documents.approve", { version: 1 }),
    ];
    const refusal = loss === "demoted" ? "403 role_too_low" : "404 room_not_found";
    expect(await Promise.all(calls.map(outcome))).toEqual(calls.map(() => refusal));
  },
);

test("what the dashboard was given opens nothing by itself, and not for another organization or room", async () => {
  const [{ id, as }, other] = [await opened(), await opened()];
  const stranger = await organization(server);
  const token = as(0).headers["x-parlour-token"];
  const forged = { "x-parlour-token": token.replace(team.organizationId, stranger.organizationId) };
  const calls = [
    get(`${server.url}/api/v1/rooms/${id}/document`, { token }),
    post(`${server.url}/api/v1/rooms/${id}/document/approve`, { version: 1 }, { token }),
    as(0, browser(server)).query("documents.get"),
    as(0, stranger.owner).query("documents.get"),
    stranger.owner.query("documents.get", { roomId: id }, forged),
    as(0).query("documents.get", { roomId: other.id }),
  ];
  expect(await Promise.all(calls.map(outcome))).toEqual(calls.map(() => "404 room_not_found"));
});
