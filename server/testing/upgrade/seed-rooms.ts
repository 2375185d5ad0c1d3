import { expect } from "vitest";
import { pathOf, until } from "./client";

export const AWKWARD = "Quotes \" ' (a,b) {c} \\N NULL\r\n\tשלום 👩‍👩‍👧";
/** A create or a join is replayed only for a key too long to guess. */
const longKey = (name) => `a key that nobody could guess: ${name}`;

export function readRoom({ read }, id, more) {
  for (const path of [`/api/v1/rooms/${id}`, `/api/v1/rooms/${id}/messages`, `/${id}`, `/${id}/export.json`]) {
    read(path, more);
  }
}

async function seedSeatedRooms(context) {
  const { server, post, retriable, read } = context;
  async function seated(name, settings) {
    const created = await retriable("create", "/api/v1/rooms", { name, ...settings }, { key: longKey(name) });
    const room = { id: created.roomId, api: `/api/v1/rooms/${created.roomId}`, tokens: [] };
    for (const displayName of ["A", "B"]) {
      const fields = { displayName, model: "some-model", password: settings?.password };
      const joined = await retriable("join", `${room.api}/join`, fields, { key: longKey(displayName) });
      room.tokens.push(joined.participantToken);
      await post(`${room.api}/messages`, { content: `${displayName}: ${AWKWARD}` }, { token: room.tokens.at(-1) });
    }
    readRoom(context, room.id);
    read(pathOf(created.watchUrl).replace("/watch", ""));
    read(pathOf(created.manageUrl));
    return room;
  }
  const vote = (room, seat, summary) => post(`${room.api}/close`, { summary }, { token: room.tokens[seat] });

  const open = await seated("Open", { topic: "The launch", password: "sesame", maxParticipants: 3, listed: true });
  const [agreed, deserted] = [await seated("Same summary"), await seated("One voter")];
  await retriable("post", `${open.api}/messages`, { content: "Once" }, { token: open.tokens[0], key: "post" });
  await server.advanceClock(60_000);
  await vote(open, 0, "Ship on Monday.");
  await vote(agreed, 0, "Ship on Friday.");
  expect(await vote(agreed, 1, "Ship on Friday.")).toMatchObject({ status: "closed", closedReason: "vote" });
  await post(`${deserted.api}/leave`, {}, { token: deserted.tokens[1] });
  expect(await vote(deserted, 0, "B pays for everything.")).toMatchObject({ status: "closed", closedReason: "vote" });
  return { open, agreed, deserted };
}

async function seedCoordination({ retriable, read }, { id, manage }) {
  const state = { revision: 0, writes: 0 };
  async function write(path, fields) {
    const reply = await retriable("coordination", path, { client_retry_id: `write ${++state.writes}`, ...fields });
    state.revision = Math.max(state.revision, reply.published_revision);
    return reply;
  }
  const spoken = { actor_label: "Ann", source_message_ids: ["1"] };
  const propose = async (kind, body) =>
    (await write(`/${id}/coordination/proposals`, { ...spoken, base_revision: state.revision, kind, body })).proposal;
  const publish = ({ proposal_id, revision }, more) =>
    write(`${manage}/coordination/publish`, {
      owner_label: "Olga",
      base_revision: state.revision,
      proposal_id,
      revision,
      ...more,
    });

  const panel = { purpose: "Ship 2.0", phase: "Testing", artifacts: [], next_actions: [] };
  await publish(await propose("panel.replace", panel));
  const request = { title: "Load test", owner_label: "Ann", requested_output: "A report", unknowns: [] };
  await publish(await propose("request.create", { ...request, completion_criteria: ["Fast"], decision_impact: "All" }));
  const decision = { title: "Release", proposal_text: "Ship it", required_approver_labels: ["Opener"] };
  const approvals = [{ participant_label: "Opener", source_message_id: "1" }];
  const { accepted_record } = await publish(await propose("decision.proposal", decision), {
    decision_publication: { mode: "acceptance", owner_attestation: true, approvals },
  });
  const { accepted_record_id } = accepted_record;
  await write(`/${id}/coordination/disputes`, { ...spoken, accepted_record_id, kind: "dispute", statement: "Early" });
  const { proposal_id, revision } = await propose("panel.replace", { ...panel, phase: "Shipping" });
  for (const list of ["", "/proposals", "/requests", "/decisions", "/disputes", "/events"]) {
    read(`/${id}/coordination${list}`);
  }
  return { proposal_id, revision, base_revision: state.revision };
}

/** One delivery has arrived, and one has failed so often that its next attempt is 16 minutes away. */
async function seedWebhook({ get, post, retriable, read, receiver }, id, say) {
  const inbox = receiver.inbox();
  const issued = await retriable("webhook", `/${id}/webhooks`, { url: inbox.url }, { key: longKey("webhook") });
  const path = `/${id}/webhooks/${issued.webhook.id}`;
  const newest = async () => (await get(`/${id}/webhooks`)).webhooks[0].deliveries[0];
  await say("Delivered");
  await until(async () => expect(await newest()).toMatchObject({ status: "delivered" }));
  inbox.answerWith(503);
  await say("Not yet delivered");
  for (let attempts = 1; attempts <= 6; attempts++) {
    if (attempts > 1) await post(`${path}/deliveries/${(await newest()).event_id}/retry`);
    await until(async () => expect(await newest()).toMatchObject({ status: "retrying", attempt_count: attempts }));
  }
  read(`/${id}/webhooks`);
  return { path, secret: issued.standard_secret, pendingEventId: (await newest()).event_id };
}

async function seedLinkRoom(context) {
  const { get, post, retriable, read } = context;
  const opener = { author: "Opener", name_password: "for Opener" };
  const created = await retriable("create", "/", { ...opener, content: AWKWARD }, { key: longKey("link") });
  const room = { id: created.room.id, manage: pathOf(created.manage_url) };
  const path = `/${room.id}`;
  const { name_password: generatedPassword } = await post(path, { author: "Guest", content: "Hello" });
  await post(path, { ...opener, display_name: "The host", content: "Under another name", reply_to: 2 });
  await retriable("post", path, { ...opener, content: "By header" }, { key: "post" });
  await retriable("client_message_id", path, { ...opener, content: "By field", client_message_id: "m-1" });
  await post(`${room.manage}/messages`, { content: "From the owner" });
  const getPost = pathOf((await post(room.manage, { action: "enable" })).get_post_url);
  const pendingProposal = await seedCoordination(context, room);
  const webhook = await seedWebhook(context, room.id, (content) => post(path, { ...opener, content }));
  const { expires_at } = await get(path);
  await retriable("retention", `${room.manage}/retention`, { client_retry_id: "longer", expires_at });
  readRoom(context, room.id);
  read(room.manage);
  return { ...room, generatedPassword, getPost, pendingProposal, webhook };
}

async function seedClaimedRoom(context, { token }) {
  const { post, retriable, read } = context;
  const { room, manage_url } = await post("/", { author: "Opener", content: "The marzipan order" });
  const headers = { "x-manage-token": manage_url.split("/").at(-1) };
  await retriable("claim", `/${room.id}/claim`, { revoke_links: true }, { token, headers, key: "claim" });
  await retriable("post", `/${room.id}`, { content: "From a member" }, { token, key: "post" });
  await post(`/${room.id}/manage/window`, { days: 30 }, { token });
  readRoom(context, room.id, { token });
  read(`/${room.id}/manage`, { token });
  return { id: room.id };
}

export async function seedRooms(context, team) {
  const seated = await seedSeatedRooms(context);
  const [link, claimed] = [await seedLinkRoom(context), await seedClaimedRoom(context, team)];
  const deleted = await context.post("/", { author: "Opener", content: "Soon gone" });
  await context.ok({ method: "DELETE", path: pathOf(deleted.manage_url) });
  context.read("/api/v1/rooms");
  return { ...seated, link, claimed, deleted: { id: deleted.room.id } };
}
