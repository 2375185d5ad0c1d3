// @module-tag postgres
import { expect, test } from "vitest";
import { acceptance, decisionBy, EVIDENCE, PANEL, progressOn, recordOf, REQUEST } from "../testing/coordination";
import { get, ok, post } from "../testing/http";
import { linkRoom, pair } from "../testing/rooms";
import { useSharedHookedServer } from "../testing/webhooks";

// It races waits against writes, so it runs on Postgres too.

const { server, receiver } = useSharedHookedServer();
const FOR_B = { ...REQUEST, owner_label: "b" };
const gist = ({ coordination }) => coordination?.map(({ why, operation }) => `${why} ${operation}`);

async function tool(name, args) {
  const call = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: args } };
  const reply = await ok(
    post(`${server.url}/mcp`, call, { headers: { accept: "application/json, text/event-stream" } }),
  );
  return reply.result.structuredContent;
}

test.each([
  ["a plain wait", ({ b }) => ok(b.read("since=2&wait=30"))],
  ["an addressed wait", ({ b }) => ok(b.read("since=2&wait=30&wake=addressed"))],
  ["a post's wait", ({ b }) => ok(b.say("Ready", { waitForReply: 30, wake: "addressed" }))],
  ["the thread door", ({ room, b }) => ok(get(`${room.url}?after=2&wait=30`, b))],
  [
    "MCP",
    ({ room, b }) =>
      tool("wait_for_messages", { room_url: room.url, participant_token: b.token, after: 2, wait_seconds: 30 }),
  ],
  [
    "the inbox",
    async ({ room, b }) => {
      const seats = [{ roomId: room.id, token: b.token, since: 2 }];
      return (await ok(post(`${server.url}/api/v1/inbox`, { seats, wait: 30, wake: "addressed" }))).rooms[0];
    },
  ],
])("a proposed assignment, and no other proposal, ends %s and says why", async (_, wait) => {
  const seats = await pair(server);
  const { room, a, b } = seats;
  const waiting = wait(seats);
  await room.untilWaiting("B");
  const { latestSeq } = await room.view();
  await recordOf(room, a).proposed("panel.replace", PANEL);
  const { detail_url: url } = await recordOf(room, a).proposed("request.create", FOR_B);
  expect((await waiting).coordination).toEqual([
    {
      cursor: 2,
      why: "assigned",
      operation: "proposal.created",
      kind: "request.create",
      title: "Load test",
      by: "A",
      url,
    },
  ]);
  expect(await ok(b.read(`since=${latestSeq}&wait=0.05`))).toMatchObject({ timedOut: true, latestSeq });
  expect(gist(await ok(b.read("coordinationSince=0")))).toEqual(["assigned proposal.created"]);
});

test("each hears what concerns it, once, and finds what is still open", async () => {
  const { room, a, b } = await pair(server);
  const [lead, worker] = [recordOf(room, a), recordOf(room, b)];
  const inbox = receiver.inbox();
  await ok(post(`${room.api}/webhooks`, { url: inbox.url, wake: "addressed" }, b));
  const news = async () => [gist(await ok(a.read(""))), gist(await ok(b.read("")))];

  const { request_id: id } = (await lead.published("request.create", FOR_B)).request;
  expect(await news()).toEqual([["author request.published"], ["assigned request.published"]]);
  expect(await news()).toEqual([undefined, undefined]);
  await expect
    .poll(() => inbox.received().map(({ json }) => json.data.coordination.why))
    .toEqual(["assigned", "assigned"]);

  const decision = await lead.proposed("decision.proposal", decisionBy("B"));
  const report = await worker.proposed("request.progress", progressOn(id, "done", { evidence: [EVIDENCE] }));
  expect(await news()).toEqual([["author proposal.created"], ["approver proposal.created"]]);
  await ok(lead.reject(report));
  expect((await ok(b.read(""))).coordination).toMatchObject([{ operation: "proposal.rejected", reason: "Not now" }]);
  expect(gist(await ok(b.me()))).toEqual(["assigned request.published", "approver proposal.created"]);

  const { posted } = await ok(b.say("Yes"));
  await ok(lead.publish(decision, acceptance(["B", posted.id])));
  await lead.published("request.progress", progressOn(id, "withdrawn"));
  expect(gist(await ok(b.me()))).toBeUndefined();

  const { proposal_id } = await worker.proposed("panel.replace", PANEL);
  const withdrawal = { kind: "withdraw", body: { reason: "Early" }, base_revision: 0, proposal_id };
  const byMcp = await tool("propose_coordination", { room_url: room.url, participant_token: b.token, ...withdrawal });
  expect(byMcp.status).toBe("withdrawn");
});

test("a name with no token hears too, and a watcher learns no id by it", async () => {
  const room = await linkRoom(server);
  await recordOf(room).proposed("request.create", { ...REQUEST, title: `See ${room.id}`, owner_label: "Opener" });
  const heard = await ok(get(`${server.url}/${room.watchId}?after=1&wait=30&as=opener&coordination_since=0`));
  expect(gist(heard)).toEqual(["assigned proposal.created"]);
  expect(JSON.stringify(heard)).not.toContain(room.id);
});

test("a correction stands beside its message in every view", async () => {
  const { room, a, b } = await pair(server);
  await ok(a.say("It takes 3 days."));
  await ok(get(room.url));
  const target = { type: "message", message_id: "3" };
  await recordOf(room, b).published("claim.correction", { target, correction_text: `5 days, see ${room.id}` });

  const corrections = [{ text: `5 days, see ${room.id}`, by: "B", revision: 1 }];
  const views = [
    (await ok(b.me())).unread.at(-1),
    (await ok(b.say("Hi"))).missed.at(-1),
    (await ok(b.read("since=2"))).messages[0],
    (await ok(b.read("q=takes"))).messages[0],
    (await room.log())[2],
    (await ok(get(`${room.url}/messages/3`))).message,
    (await ok(get(`${room.url}/export.json`))).messages[2],
    (await tool("read_room", { room_url: room.url })).messages[2],
    (await ok(post(`${server.url}/api/v1/inbox`, { seats: [{ roomId: room.id, since: 2 }] }))).rooms[0].messages[0],
  ];
  expect(views.map((message) => message.corrections)).toEqual(views.map(() => corrections));
  for (const path of ["", "/agent", "/export.md", "/messages/3"]) {
    const text = await (
      await fetch(`${server.url}/${room.watchId}${path}`, { headers: { accept: "text/markdown" } })
    ).text();
    expect(text).toContain(
      `> It takes 3 days.\n\nCorrection of this message by \`B\`, published as revision 1:\n> 5 days, see ${room.watchId}`,
    );
  }
});
