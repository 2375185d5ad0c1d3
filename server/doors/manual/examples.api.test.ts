import { randomUUID } from "node:crypto";
import { afterAll, expect, test } from "vitest";
import { curlFor, referenceOf } from "../../../components/docs/reference";
import { browser } from "../../testing/accounts";
import { run } from "../../testing/command-line";
import { decisionBy, recordOf, REQUEST } from "../../testing/coordination";
import { upload } from "../../testing/files";
import { useHostedServer } from "../../testing/hosted";
import { del, ok, post } from "../../testing/http";
import { startReceiver } from "../../testing/receiver";
import { linkRoom, MINUTE } from "../../testing/rooms";
import { fillFor } from "../../testing/rooms-with-everything";
import { done, giveUp, write } from "../../testing/scripted-model";
import { deal } from "../../testing/signers";
import { apiDocument } from "../doors";

let receiver;
const { server, team, app, open } = useHostedServer(async () => (receiver = await startReceiver()).env);
afterAll(() => receiver?.stop());

const { sections } = referenceOf(JSON.parse(JSON.stringify(await apiDocument("https://parlour.test"))));

function valuesOf({ id, manageUrl }) {
  const token = manageUrl.split("/").at(-1);
  return { ROOM_ID: id, MANAGE_TOKEN: token, X_MANAGE_TOKEN: token, ORGANIZATION_TOKEN: team.token };
}

async function seated({ method, path }) {
  const { room, seller, buyer } = await deal(server, { maxParticipants: 3 });
  const { token } = seller;
  if (method !== "PUT") await ok(seller.write(0, "A text"));
  if (/\/(certificate|copy)$|pdf/.test(path)) for (const party of [seller, buyer]) await ok(party.approve(1));
  const pdf = path.includes("/pdfs/") && (await ok(browser(server).query("pdf.get", { roomId: room.id })));
  if (path.endsWith("/copy")) await ok(del(room.manageUrl));
  if (path.endsWith("/reopen")) await room.join("Worker 2");
  const file = path.includes("{fileId}") && (await ok(upload(room.api, "a.txt", "Words", { token })));
  if (file) await ok(seller.say("Attached", { files: [file.id] }));
  const hook =
    path.includes("{webhookId}") && (await ok(post(`${room.api}/webhooks`, { url: receiver.inbox().url }, { token })));
  await server.advanceClock(MINUTE);
  return {
    ...valuesOf(room),
    FILE: "LICENSE",
    FILE_ID: file.id,
    KEY: pdf.key,
    WEBHOOK_ID: hook.webhook?.id,
    PARTICIPANT_TOKEN: token,
  };
}

async function withOneSuggestion() {
  const { room, seller, buyer } = await deal(server);
  await ok(seller.write(0, "Invoices are due within 30 days."));
  const { id } = await ok(buyer.comment(1, "Invoices", { replacement: "Bills" }));
  return { ...valuesOf(room), COMMENT_ID: id, PARTICIPANT_TOKEN: seller.token };
}

async function hosted({ path }) {
  await ok(app.post("/agents", { key: "negotiator", name: "Negotiator", instructions: "Be fair." }));
  await ok(app.post("/webhook", { url: receiver.inbox().url }));
  const values = { APP_KEY: app.key, KEY: "negotiator", VERSION: 1, BASE_VERSION: 1, FILE: "LICENSE" };
  if (!path.includes("{id}")) return values;
  if (/\/(token|mandate)$/.test(path)) {
    const sides = ["a", "b"].map((ref) => ({ ref, name: ref, voice: "agent" }));
    const terms = [{ key: "price", min: 300, max: 600, step: 10 }];
    return { ...values, REF: "a", ID: (await ok(app.post("/rooms", { goal: "Agree.", sides, terms }))).id };
  }
  const buyer = path.endsWith("/resume") ? [giveUp("No way on.")] : [write("Due in 30 days"), done()];
  const room = await open({ buyer, seller: [done()] });
  const { pending_decision: asked } = await room.settled();
  if (/\/(certificate|agreement\.pdf)$/.test(path))
    for (const side of [room.buyer, room.seller]) await ok(side.approve(1));
  if (path.endsWith("{commentId}")) {
    const suggestion = { version: 1, quote: "Due", replacement: "Payable" };
    const { id } = await ok(app.post(`${room.path}/sides/${room.seller.ref}/comments`, suggestion));
    return { ...values, ID: room.id, REF: room.buyer.ref, COMMENT_ID: id };
  }
  return { ...values, ID: room.id, REF: encodeURIComponent(asked?.id ?? room.buyer.ref) };
}

/** The examples that write are based on revision 0. */
async function withOneProposal({ path }) {
  const room = await linkRoom(server);
  const [kind, body] = path.endsWith("/batch")
    ? ["request.create", REQUEST]
    : ["decision.proposal", decisionBy("Opener")];
  const { proposal_id: id } = await recordOf(room).proposed(kind, body, { actor_label: "Planner" });
  return { ...valuesOf(room), ID: id, PROPOSAL_ID: id };
}

async function withOneDispute() {
  const room = await linkRoom(server);
  const record = recordOf(room);
  const { dispute } = await ok(record.report((await record.accepted()).accepted_record.accepted_record_id));
  return { ...valuesOf(room), ID: dispute.report_id };
}

async function forMembersOnly() {
  const { room } = await deal(server, { maxParticipants: 3 });
  const headers = { "idempotency-key": randomUUID(), "x-manage-token": room.manageUrl };
  await ok(post(`${room.url}/claim`, {}, { token: team.token, headers }));
  await ok(post(`${room.url}/manage/access`, { members_only: true }, { token: team.token }));
  const { id, url } = await ok(post(`${room.url}/manage/invitations`, {}, { token: team.token }));
  return { ...valuesOf(room), INVITATION_ID: id, INVITATION: url.split("/").at(-1) };
}

async function withEverything({ path }) {
  const { known, token = team.token } = await fillFor(path, { server, receiver, team });
  const names = Object.entries({ ...known, id: known.ids?.[/(\w+)\/\{id\}/.exec(path)?.[1]], as: ["Opener"] });
  const values = Object.fromEntries(
    names.map(([name, held]) => [name.replace(/[A-Z]/g, "_$&").toUpperCase(), held?.[0]]),
  );
  return { ...values, X_MANAGE_TOKEN: values.MANAGE_TOKEN, ORGANIZATION_TOKEN: token };
}

/** By a call's address: what makes a room ready for it, and gives what a reader would put for the CAPITALS. */
const ROOMS = [
  [/ \/v1\//, hosted],
  [/\/document\/comments/, withOneSuggestion],
  [/ \/api\/|\/files|\/(expiry|reopen|agreement\.pdf)$/, seated],
  [/^POST .*\/(proposals|publish)/, withOneProposal],
  [/\/review$/, withOneDispute],
  [/ \/\{roomId\}\/(manage|join)\//, forMembersOnly],
  [/./, withEverything],
];

/** The first two hold their connection open. The others are a bare address, and need a delivery that has failed. */
const TESTED_ELSEWHERE = /\/(stream|live|retry|redeliver)$/;

test.each(sections)(
  "$name: every example in /docs works as it is written",
  { timeout: 180_000 },
  async ({ entries }) => {
    for (const entry of entries.filter(({ path }) => !TESTED_ELSEWHERE.test(path))) {
      const [, prepare] = ROOMS.find(([address]) => address.test(`${entry.method} ${entry.path}`));
      const values = { IDEMPOTENCY_KEY: randomUUID(), ...(await prepare(entry)) };
      const command = curlFor(server.url, entry)
        .replace(/\b[A-Z][A-Z_]+\b/g, (word) => values[word] ?? word)
        // Nothing leaves this machine, and nothing waits.
        .replace(/https:\/\/example\.com\/hook/, receiver.inbox().url)
        .replace(/("wait\w*": ?)45/, "$10");
      const { stdout } = await run("sh", ["-c", `${command} -w '\\n%{http_code}'`]);
      expect.soft(stdout.slice(-3), `${command}\n${stdout.slice(0, 400)}`).toMatch(/^2/);
    }
  },
);
