import { expect, test } from "vitest";
import {
  acceptance,
  decisionBy,
  EVIDENCE,
  PANEL,
  progressOn,
  RECOMMEND,
  recordOf,
  REQUEST,
  superseding,
} from "../testing/coordination";
import { get, ok, outcome } from "../testing/http";
import { linkRoom, pair, useSharedServer } from "../testing/rooms";

const server = useSharedServer();
const textOf = async (url) => (await fetch(url, { headers: { accept: "text/markdown" } })).text();

async function open() {
  const room = await linkRoom(server);
  return { room, record: recordOf(room) };
}

const claim = (published_revision, claim_path, correction_text) => ({
  target: { type: "publication", published_revision, claim_path },
  correction_text,
});

test("the owner rejects a proposal for good, with a reason, and makes no other stale", async () => {
  const { room, record } = await open();
  const [draft, other] = [
    await record.proposed("request.create", REQUEST),
    await record.proposed("panel.replace", PANEL),
  ];
  const { proposal: newer } = await ok(record.revise(draft, { revision: 1 }));
  expect(await outcome(record.revise(draft, { revision: 1 }))).toBe("409 newer_revision");
  expect(await outcome(record.reject(draft))).toBe("409 newer_revision");
  expect(await outcome(record.reject(newer, { reason: "" }))).toBe("400 invalid_request");

  const key = { client_retry_id: "once" };
  const rejected = await ok(record.reject(newer, key));
  expect(rejected.proposal).toMatchObject({ status: "rejected", ending: { actor_label: "Olga", reason: "Not now" } });
  for (const step of ["publish", "rebase", "revise", "reject", "withdraw"]) {
    expect(await outcome(record[step](newer)), step).toBe("409 proposal_ended");
  }
  expect(await record.read()).toMatchObject({ pending_proposal_count: 1, ended_proposal_count: 1 });
  expect((await record.read("/proposals?status=rejected")).proposals).toEqual([rejected.proposal]);
  expect((await record.read("/proposals?through=3&status=pending")).proposals).toHaveLength(2);

  await ok(record.publish(other));
  expect(await outcome(record.reject(other))).toBe("409 already_published");
  expect(await ok(record.reject(newer, key))).toEqual({ ...rejected, replayed: true });
  expect(await textOf(`${room.url}/export.md`)).toContain("- ending.reason: `Not now`");
});

test("only its author withdraws a proposal", async () => {
  const { room, a, b } = await pair(server);
  const [asA, asB, asOwner] = [a, b, { base: room.manageUrl }].map((who) => recordOf(room, who));
  const draft = await asA.proposed("panel.replace", PANEL);
  for (const other of [asB, asOwner])
    expect(await outcome(other.withdraw(draft, { actor_label: "A" }))).toBe("403 not_author");
  expect((await ok(asA.withdraw(draft))).proposal).toMatchObject({ status: "withdrawn", ending: { actor_label: "A" } });

  const { record } = await open();
  const unverified = await record.proposed("panel.replace", PANEL);
  await ok(record.revise(unverified, { actor_label: "Bob" }));
  expect(await outcome(record.withdraw(unverified, { actor_label: "Bob" }))).toBe("403 not_author");
  await ok(record.withdraw(unverified, { actor_label: "ANN", reason: "Outdated" }));
  expect((await record.read("/events")).events.at(-1)).toMatchObject({
    operation: "proposal.withdrawn",
    body: { reason: "Outdated" },
  });
});

test("a recommendation outlives the rejection of its next revision", async () => {
  const { record } = await open();
  const { proposal: first } = await record.published("decision.proposal", decisionBy("Opener"), RECOMMEND);
  await ok(record.reject((await ok(record.revise(first))).proposal));
  const { proposal: third } = await ok(record.revise(first));
  expect(await outcome(record.publish(first, acceptance(["Opener", "1"])))).toBe("409 newer_revision");
  await ok(record.withdraw(third));
  expect(await ok(record.publish(first, acceptance(["Opener", "1"])))).toMatchObject({
    proposal: { revision: 1, status: "published" },
    accepted_record: { decision_revision: 1 },
  });
  expect(await outcome(record.revise(third))).toBe("409 already_published");
});

test("the owner drops a recommended decision for good, and its author cannot", async () => {
  const { room, a } = await pair(server);
  const [asA, asOwner] = [recordOf(room, a), recordOf(room, { base: room.manageUrl })];
  const draft = await asA.proposed("decision.proposal", decisionBy("B"));
  const { coordination_cursor: before } = await ok(asOwner.publish(draft, RECOMMEND));
  expect(await outcome(asA.withdraw(draft))).toBe("409 already_published");

  expect((await ok(asOwner.reject(draft))).proposal).toMatchObject({
    status: "rejected",
    ending: { reason: "Not now" },
  });
  expect(await asA.read()).toMatchObject({ recommended_decision_count: 0, decision_summaries: [{ state: "dropped" }] });
  expect((await asA.read(`/decisions/${draft.proposal_id}`)).history.at(-1).operation).toBe("proposal.rejected");
  expect((await asA.read(`/decisions?through=${before}`)).decisions).toMatchObject([{ state: "recommended" }]);
  for (const step of [asA.revise(draft), asOwner.reject(draft), asOwner.publish(draft, acceptance(["B", "1"]))]) {
    expect(await outcome(step)).toBe("409 proposal_ended");
  }
});

test("a recommendation is dropped by its own revision, and an accepted decision never is", async () => {
  const { record } = await open();
  const { proposal: first } = await record.published("decision.proposal", decisionBy("Opener"), RECOMMEND);
  const { proposal: second } = await ok(record.revise(first));
  expect(await outcome(record.reject(first))).toBe("409 newer_revision");
  await ok(record.reject(second));
  expect(await outcome(record.reject(second))).toBe("409 proposal_ended");
  expect((await ok(record.reject(first))).proposal).toMatchObject({ revision: 1, status: "rejected" });
  expect(await outcome(record.publish(first, acceptance(["Opener", "1"])))).toBe("409 proposal_ended");

  const { proposal } = await record.published("decision.proposal", decisionBy("Opener"), acceptance(["Opener", "1"]));
  expect(await outcome(record.reject(proposal))).toBe("409 already_published");
  expect((await record.read("/decisions")).decisions.map(({ state }) => state)).toEqual(["dropped", "accepted"]);
});

test("several proposals are published in one commit, or none is", async () => {
  const { record } = await open();
  const request = await record.proposed("request.create", REQUEST);
  const panel = await record.proposed("panel.replace", PANEL);
  const decision = await record.proposed("decision.proposal", decisionBy("Opener"));
  const late = await record.proposed("panel.replace", { ...PANEL, phase: "Late" });

  const refused = await record.publishAll([request, panel, decision]);
  expect(refused.body.error.message).toMatch(/^Nothing was published. Number 3 /);
  expect(await outcome(record.publishAll([panel, panel]))).toBe("400 invalid_request");
  expect(await record.read()).toMatchObject({ published_revision: 0, coordination_cursor: 4, panel: null });

  const batch = [[request, panel, { ...decision, ...RECOMMEND }], { client_retry_id: "b", base_revision: 0 }];
  const done = await ok(record.publishAll(...batch));
  expect(done.publications.map(({ published_revision: at, kind }) => `${at} ${kind}`)).toEqual([
    "1 request.create",
    "2 panel.replace",
    "3 decision.proposal",
  ]);
  expect((await record.read("/panel?revision=2")).panel.body).toEqual(PANEL);
  expect(await outcome(record.publishAll([late]))).toBe("409 stale_revision");
  expect(await outcome(record.publishAll([late], { allow_stale: true, base_revision: 2 }))).toBe("409 stale_revision");
  await ok(record.publishAll([late], { allow_stale: true }));
  expect(await outcome(record.publish(late, { allow_stale: true }))).toBe("409 stale_revision");
  expect(await ok(record.publishAll(...batch))).toEqual({ ...done, replayed: true });
});

test("a supersession survives a rebase of its successor", async () => {
  const { record } = await open();
  const old = await record.accepted();
  const successor = await record.proposed("decision.proposal", decisionBy("Opener"));
  const link = await record.proposed("decision.supersession", superseding(old, successor));
  await record.published("panel.replace", PANEL);
  await ok(record.publish((await ok(record.rebase(successor))).proposal, acceptance(["Opener", "1"])));
  expect(await outcome(record.publish(link, { allow_stale: true }))).toBe("201");
});

test("a correction stays on a card for as long as the card makes that claim", async () => {
  const { room, record } = await open();
  const correct = (...about) => record.published("claim.correction", claim(record.current(), ...about));
  const textsOn = async (card) => {
    const listed = (await ok(get(card.corrections_url))).corrections.map((each) => each.correction_text);
    expect(card.corrections?.map(({ text }) => text) ?? []).toEqual(listed);
    expect(card.correction_count).toBe(listed.length);
    return listed;
  };

  const { request_id: id } = (await record.published("request.create", REQUEST)).request;
  await correct(["title"], "It is a soak test");
  await record.published("request.progress", progressOn(id, "blocked", { blockers: ["No keys"] }));
  await correct(["blockers", 0], "The keys exist");
  const report = async (blockers) =>
    (await record.published("request.progress", progressOn(id, "blocked", { blockers }))).request;
  expect(await textsOn(await report(["No time", "No keys"]))).toEqual(["It is a soak test", "The keys exist"]);
  expect(await textsOn(await report(["No time"]))).toEqual(["It is a soak test"]);

  await record.published("panel.replace", PANEL);
  await correct(["purpose"], "It is 2.1");
  const { panel } = await record.published("panel.replace", { ...PANEL, phase: "Done" });
  expect(await textsOn(panel)).toEqual(["It is 2.1"]);

  const { proposal } = await record.published("decision.proposal", decisionBy("Opener"), RECOMMEND);
  await correct(["proposal_text"], "Only the API");
  const { decision } = await ok(record.publish(proposal, acceptance(["Opener", "1"])));
  expect(await textsOn(decision)).toEqual(["Only the API"]);

  const view = await textOf(`${room.url}/agent`);
  expect(view).toMatch(
    /> Ann: Load test\n\nCorrection of `title` by `Ann`, published as revision 2:\n> It is a soak test/,
  );
  expect(view).toMatch(/> Release\n\nCorrection of `proposal_text`.*\n> Only the API/);
  expect(await textsOn((await record.published("panel.replace", { ...PANEL, purpose: "Ship 2.1" })).panel)).toEqual([]);
});

test("evidence stays the word of whoever gave it first", async () => {
  const { record } = await open();
  const { request_id: id } = (await record.published("request.create", REQUEST)).request;
  const [second, third] = [2, 3].map((run) => ({ ...EVIDENCE, artifact_url: `https://example.com/run/${run}` }));
  const holding = (...evidence) => progressOn(id, "in_progress", { evidence });
  await record.published("request.progress", holding(EVIDENCE));
  const draft = await record.proposed("request.progress", holding(second, EVIDENCE), { actor_label: "Bob" });
  const revised = await ok(record.revise(draft, { actor_label: "Cy", body: holding(second, EVIDENCE, third) }));
  const { request } = await ok(record.publish(revised.proposal));
  expect(request.evidence.map(({ reported_by }) => reported_by)).toEqual(["Bob", "Ann", "Cy"]);
});

test("a withdrawn approval shows for as long as the owner acknowledges it", async () => {
  const { room, record } = await open();
  const [{ accepted_record_id: id, approval_record_id }] = (await record.accepted()).approvals;
  const { dispute } = await ok(record.report(id, { kind: "approval_withdrawal", approval_record_id }));
  const summary = async () => (await record.read()).decision_summaries[0];
  await ok(record.review(dispute));
  expect(await summary()).toMatchObject({ contested: false, withdrawn_approvals: ["Opener"] });
  expect(await textOf(`${room.url}/agent`)).toContain("accepted, approval withdrawn by `Opener`");
  await ok(record.review(dispute, { disposition: "rejected" }));
  expect(await summary()).toMatchObject({ withdrawn_approvals: [], acknowledged_report_count: 0 });
});
