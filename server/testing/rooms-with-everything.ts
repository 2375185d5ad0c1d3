import { decisionBy, recordOf, REQUEST } from "./coordination";
import { newApp, newSide } from "./hosted";
import { ok, post } from "./http";
import { linkRoom, MINUTE, pair } from "./rooms";
import { signer } from "./signers";
import { addWebhook } from "./webhooks";

async function fillRecord(room) {
  const record = recordOf(room);
  const { decision, accepted_record: accepted } = await record.accepted();
  const { request } = await record.published("request.create", REQUEST);
  const target = { type: "message", message_id: "1" };
  const { correction } = await record.published("claim.correction", { target, correction_text: "No" });
  const { dispute } = await ok(record.report(accepted.accepted_record_id));
  const { proposal_id } = await record.proposed("decision.proposal", decisionBy("Opener"));
  const [decisions, records] = [[decision.decision_id], [accepted.accepted_record_id]];
  return {
    ids: {
      proposals: [proposal_id],
      requests: [request.request_id],
      decisions,
      corrections: [correction.correction_id],
      disputes: [dispute.report_id],
    },
    recordId: records,
    accepted_record_id: records,
    predecessor_accepted_record_id: records,
    proposal_id: [proposal_id],
    decision_proposal_id: decisions,
    successor_decision_id: [proposal_id],
    request_id: [request.request_id],
    revision: [1],
    base_revision: [record.current()],
    source_message_ids: [["1"], []],
    message_id: ["1"],
  };
}

async function fillApp(server, team) {
  const app = await newApp(server, team);
  const sides = [newSide("buyer"), newSide("seller")];
  const { id } = await ok(app.post("/rooms", { goal: "A price", sides }));
  const refs = sides.map(({ ref }) => ref);
  return { known: { id: [id], key: ["agent"], sides: [sides], ref: refs, side: refs, before: [id] }, token: app.key };
}

/**
 * Makes a room that the route at `path` can act on. Returns its token, and the values that exist in it by field name.
 */
export async function fillFor(path, { server, receiver, team }) {
  if (path.startsWith("/v1/")) return fillApp(server, team);
  if (path.startsWith("/api/")) {
    const { room, a, b } = await pair(server, { maxParticipants: 8 });
    await ok(signer(room, { token: a.token }).write(0, "A text"));
    for (const { token } of [a, b]) await ok(signer(room, { token }).approve(1));
    await server.advanceClock(MINUTE);
    return { known: { roomId: [room.id], version: [1], baseVersion: [1] }, token: a.token };
  }
  const room = await linkRoom(server);
  const known = {
    roomId: [room.id],
    manageToken: [room.manageUrl.split("/").at(-1)],
    participant: ["Opener"],
    messageId: ["1"],
    "X-Manage-Token": [room.manageUrl],
    ...(path.includes("/coordination") && (await fillRecord(room))),
  };
  if (path.includes("/webhooks/")) {
    const { webhook, address } = await addWebhook(room.url, receiver.inbox());
    Object.assign(known, { webhookId: [webhook.id], eventId: [(await ok(post(`${address}/test`))).delivery.event_id] });
  }
  if (path.endsWith("/post")) {
    known.token = [
      new URL((await ok(post(room.manageUrl, { action: "enable" }))).get_post_url).searchParams.get("token"),
    ];
  }
  if (path.startsWith("/{roomId}/manage")) {
    await ok(
      post(
        `${room.url}/claim`,
        {},
        { token: team.token, headers: { "idempotency-key": "k", "x-manage-token": room.manageUrl } },
      ),
    );
    delete known["X-Manage-Token"];
  }
  return { known, token: /^\/\{roomId\}\/(manage|claim)/.test(path) ? team.token : undefined };
}
