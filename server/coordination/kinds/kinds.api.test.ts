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
} from "../../testing/coordination";
import { get, ok, outcome } from "../../testing/http";
import { linkRoom, useSharedServer } from "../../testing/rooms";

const server = useSharedServer();
const NOBODY = "00000000-0000-4000-8000-000000000000";
const errorOf = async (pending) => (await pending).body.error;

async function open() {
  const room = await linkRoom(server);
  return { room, record: recordOf(room) };
}

test("progress needs a published request, evidence for done, and a reason to reopen", async () => {
  const { record } = await open();
  const draft = await record.proposed("request.create", REQUEST);
  const id = draft.request_id;
  expect(await outcome(record.propose("request.progress", progressOn(id, "blocked")))).toBe("404 request_not_found");
  await ok(record.publish(draft));
  const other = await record.published("request.create", { ...REQUEST, owner_label: "Bob" });
  expect(await outcome(record.propose("request.progress", progressOn(id, "done")))).toBe("400 invalid_request");

  const report = await record.proposed("request.progress", progressOn(id, "done", { evidence: [EVIDENCE] }));
  expect((await record.read("/requests?status=done")).requests).toEqual([]);
  for (const more of [{ body: progressOn(other.request.request_id, "open") }, { kind: "panel.replace", body: PANEL }]) {
    expect(await outcome(record.revise(report, more))).toBe("409 revision_mismatch");
  }
  expect((await ok(record.publish(report))).request).toMatchObject({
    status: "done",
    body: REQUEST,
    evidence: [{ ...EVIDENCE, reported_by: "Ann" }],
    progress: { reported_by: "Ann", proposal_id: report.proposal_id, base_revision: 2 },
  });
  const idsIn = async (query) => (await record.read(`/requests?${query}`)).requests.map(({ request_id }) => request_id);
  expect(
    await Promise.all(["status=done", "owner_label=Bob", "owner_label=bob", "status=open&through=1"].map(idsIn)),
  ).toEqual([[id], [other.request.request_id], [], [id]]);

  await record.published("request.progress", progressOn(id, "withdrawn"));
  const reopening = await record.proposed("request.progress", progressOn(id, "in_progress"));
  expect(await outcome(record.publish(reopening))).toBe("409 reopen_reason_required");
  const { proposal } = await ok(record.revise(reopening, { body: { ...reopening.body, reopen_reason: "Regressed" } }));
  expect((await ok(record.publish(proposal))).request).toMatchObject({
    status: "in_progress",
    body: REQUEST,
    evidence: [],
  });
  const { request } = await record.published(
    "request.progress",
    progressOn(id, "done", { unverified_explanation: "By phone" }),
  );
  expect(request.unverified_explanation).toBe("By phone");
  expect((await record.read(`/requests/${id}`)).revisions).toHaveLength(6);
});

test("a decision is recommended, revised, and accepted once with one approval from each approver", async () => {
  const { room, record } = await open();
  const [ann, bob] = [(await ok(room.say("Ann", "Yes"))).message.id, (await ok(room.say("Bob", "No"))).message.id];
  const draft = await record.proposed("decision.proposal", decisionBy("Ann", "Bob"));
  const id = draft.proposal_id;
  expect(await outcome(record.publish(draft))).toBe("400 invalid_request");
  const { decision } = await ok(record.publish(draft, RECOMMEND));
  expect([decision.decision_id, decision.state, decision.contested]).toEqual([id, "recommended", undefined]);
  const { proposal } = await ok(record.revise(draft, { body: { ...draft.body, proposal_text: "Ship on Monday" } }));
  expect((await record.read(`/decisions/${id}`)).decision.proposal_text).toBe("Ship it");
  await ok(record.publish(proposal, RECOMMEND));

  const stance = { decision_proposal_id: id, decision_revision: 2, participant_label: "Bob", statement: "Wary" };
  for (const wrong of [{ decision_revision: 3 }, { decision_proposal_id: NOBODY }]) {
    expect(await outcome(record.propose("decision.position", { ...stance, ...wrong }))).toBe("404 decision_not_found");
  }
  const stated = await record.published("decision.position", stance);
  expect(stated.position).toMatchObject({ ...stance, position_id: stated.proposal.proposal_id, reporter_label: "Ann" });

  const accept = (...pairs) => record.publish(proposal, acceptance(["Ann", ann], ...pairs));
  expect(await errorOf(accept())).toMatchObject({ reason: "approval_missing", hint: expect.stringContaining('"Bob"') });
  expect(await outcome(accept(["Bob", ann]))).toBe("409 approval_mismatch");
  expect(await outcome(accept(["Bob", bob], ["Bob", bob]))).toBe("409 approval_mismatch");
  expect(await outcome(accept(["Bob", bob], ["Opener", "1"]))).toBe("409 approval_mismatch");
  expect(await outcome(accept(["Bob", NOBODY]))).toBe("404 message_not_found");
  expect(await outcome(record.publish(proposal, RECOMMEND))).toBe("409 stale_revision");

  // Its own base is two publications old, which a recommended revision may be.
  expect(await ok(accept(["Bob", bob]))).toMatchObject({
    decision: { state: "accepted", contested: false, latest_proposal_revision: 2 },
    accepted_record: { decision_revision: 2, proposal_snapshot: proposal.body, publication_revision: 4 },
    approvals: [{ source_message_id: ann }, { participant_label: "Bob", source_author: "Bob", source_sequence: 3 }],
    current_annotations: { superseded: false, report_count: 0 },
  });
  expect(await outcome(accept(["Bob", bob]))).toBe("409 already_published");
  expect(await outcome(record.revise(proposal))).toBe("409 already_published");
  const { positions, history } = await record.read(`/decisions/${id}`);
  expect(positions).toEqual([stated.position]);
  expect(history.map(({ operation }) => operation.split(".")[1])).toEqual([
    "created",
    "recommended",
    "created",
    "recommended",
    "accepted",
  ]);
});

test("an acceptance is the owner's attestation, with the cited words and their age, wherever it is read", async () => {
  const { room, record } = await open();
  const say = async (author, words) => (await ok(room.say(author, words))).message.id;
  const refusal = await say("Ann", `I do NOT approve ${room.url}`);
  const draft = await record.proposed("decision.proposal", decisionBy("Ann", "Bob", "Cy"));
  const early = await say("Bob", "Fine by me");
  const { proposal } = await ok(record.revise(draft));
  const cited = acceptance(["Ann", refusal], ["Bob", early], ["Cy", await say("Cy", "Yes")]);
  const { approvals, decision } = await ok(record.publish(proposal, cited));

  expect(approvals).toMatchObject([
    { attested_by: "Olga", source_text: `I do NOT approve ${room.url}`, older_than_revision: true },
    { source_text: "Fine by me", older_than_revision: true },
    { source_text: "Yes", older_than_revision: false },
  ]);
  expect(approvals.map(({ warning }) => warning)).toEqual([
    expect.stringContaining("before these words were proposed"),
    expect.stringContaining("the same words"),
    undefined,
  ]);
  expect((await record.read()).decision_summaries[0].attestation).toEqual(decision.attestation);
  const { coordination, room: exported } = await ok(get(`${room.url}/export.json`));
  expect(coordination.approval_evidence).toEqual(approvals);

  for (const path of ["agent", "export.md", "export.json"]) {
    const { text } = await get(`${server.url}/${exported.watch_id}/${path}`);
    expect(text).toMatch(/The owner attests[^]*I do NOT approve/);
    expect(text).toContain(approvals[0].warning);
    expect(text).not.toContain(room.id);
  }
});

test("a decision is contested until every report is reviewed, and its record never changes", async () => {
  const { record } = await open();
  const [{ accepted_record: accepted, approvals }, other] = [await record.accepted(), await record.accepted()];
  const id = accepted.accepted_record_id;
  const reread = () => ok(get(accepted.detail_url));
  const withdraw = (approval) =>
    record.report(id, { kind: "approval_withdrawal", approval_record_id: approval?.approval_record_id });

  expect(await outcome(record.report(NOBODY))).toBe("404 record_not_found");
  expect(await outcome(withdraw())).toBe("400 invalid_request");
  expect(await outcome(withdraw(other.approvals[0]))).toBe("404 approval_not_found");
  expect(await outcome(record.report(id, { approval_record_id: NOBODY }))).toBe("400 invalid_request");
  expect(await outcome(record.get(`/decisions/${other.decision.decision_id}/records/${id}`))).toBe(
    "404 record_not_found",
  );

  const [{ dispute }, withdrawal] = [await ok(record.report(id)), await ok(withdraw(approvals[0]))];
  expect(withdrawal).toMatchObject({
    published_revision: 2,
    report: { actor_label: "Ann", approval_participant_label: "Opener" },
  });
  expect(await outcome(record.review(dispute, { base_revision: 1 }))).toBe("409 stale_revision");
  expect(await outcome(record.review({ report_id: NOBODY }))).toBe("404 report_not_found");
  expect((await ok(record.review(dispute))).review).toMatchObject({ base_revision: 2, publication_revision: 3 });
  expect((await reread()).current_annotations).toMatchObject({
    contested: true,
    report_count: 2,
    unresolved_report_count: 1,
  });
  expect(await record.read(`/disputes?accepted_record_id=${id}&kind=approval_withdrawal`)).toMatchObject({
    disputes: [{ report_id: withdrawal.dispute.report_id }],
    report_count: 1,
  });

  for (let count = 0; count < 7; count++) await ok(record.review(withdrawal.dispute, { disposition: "rejected" }));
  expect(await reread()).toMatchObject({
    accepted_record: accepted,
    approvals,
    current_annotations: { contested: false },
  });
  const listed = (await record.read("/disputes")).disputes[1];
  expect(listed).toMatchObject({
    reviews: { length: 5 },
    reviews_has_more: true,
    latest_review: { publication_revision: 10 },
  });
  const rest = await record.read(`/disputes/${listed.report_id}?after=${listed.reviews_next_after}`);
  expect(rest).toMatchObject({ dispute: { reviews: { length: 2 } }, reviews_has_more: false });
  expect((await record.read("/publications/10")).publication).toMatchObject({
    operation: "dispute.reviewed",
    body: { disposition: "rejected" },
  });
});

test("each decision previews its own newest five reports", async () => {
  const { record } = await open();
  for (const statements of ["abcdefg", "xy"]) {
    const { decision } = await record.accepted();
    for (const statement of statements) await ok(record.report(decision.accepted_record_id, { statement }));
  }
  const { decisions } = await record.read("/decisions");
  const previews = decisions.map(({ current_annotations }) => current_annotations.reports_preview);
  expect(previews.map((reports) => reports.map(({ statement }) => statement).join(""))).toEqual(["gfedc", "yx"]);
});

test("a correction stands beside a message or one claim of a publication", async () => {
  const { room, record } = await open();
  const [message] = await room.log();
  await record.published("panel.replace", PANEL);
  const of = (target) => ({ target, correction_text: "Not so" });
  const claim = (...claim_path) => of({ type: "publication", published_revision: 1, claim_path });

  for (const path of [
    ["nothing"],
    ["artifacts", 1],
    ["artifacts", "0"],
    ["artifacts", "length"],
    ["phase", 0],
    ["toString"],
  ]) {
    expect(await outcome(record.propose("claim.correction", claim(...path)))).toBe("400 invalid_request");
  }
  const future = of({ type: "publication", published_revision: 2, claim_path: ["phase"] });
  expect(await outcome(record.propose("claim.correction", future))).toBe("404 publication_not_found");
  const nowhere = of({ type: "message", message_id: NOBODY });
  expect(await outcome(record.propose("claim.correction", nowhere))).toBe("404 message_not_found");

  const { correction } = await record.published("claim.correction", of({ type: "message", message_id: "1" }));
  expect(correction).toMatchObject({ target: { message_id: message.id }, target_sequence: 1 });
  const citation = await ok(get(correction.target_url));
  const corrections = [{ by: "Ann", revision: 2, text: "Not so" }];
  expect([citation.message, citation.correction_count]).toEqual([{ ...message, corrections }, 1]);
  expect((await ok(get(citation.corrections_url))).corrections).toEqual([correction]);

  await record.published("claim.correction", claim("phase"));
  await record.published("claim.correction", claim("artifacts", 0, "url"));
  const last = await record.published("claim.correction", claim("phase"));
  expect((await record.read("/panel")).panel).toMatchObject({ body: PANEL, correction_count: 3 });
  expect(await ok(get(last.correction.detail_url))).toMatchObject({
    correction_count: 2,
    target: { claim_path: ["phase"] },
  });
  const queries = [
    "",
    "target_type=message",
    "target_published_revision=1",
    'target_claim_path=["artifacts", 0, "url"]',
    "through=3",
  ];
  const counts = queries.map(async (query) => (await record.read(`/corrections?${query}`)).correction_count);
  expect(await Promise.all(counts)).toEqual([4, 1, 3, 1, 2]);
  for (const query of ["target_type=message&target_published_revision=1", "target_claim_path=phase", "target_type=x"]) {
    expect(await outcome(record.get(`/corrections?${query}`))).toBe("400 invalid_request");
  }
});

test("one accepted decision supersedes one earlier one", async () => {
  const { record } = await open();
  const [first, second] = [await record.accepted(), await record.accepted()];
  const link = (predecessor, successor) => record.propose("decision.supersession", superseding(predecessor, successor));
  const whyNot = async (proposal) => (await errorOf(record.publish(proposal))).message;

  expect(await outcome(link(first, first.proposal))).toBe("409 supersession_conflict");
  expect(await outcome(link(first, { ...second.proposal, revision: 2 }))).toBe("404 decision_not_found");
  expect(await whyNot((await ok(link(second, first.proposal))).proposal)).toContain("before its predecessor");

  const { proposal: third } = await record.published("decision.proposal", decisionBy("Opener"), RECOMMEND);
  const { proposal: early } = await ok(link(first, third));
  expect(await whyNot(early)).toContain("not been accepted");
  const { proposal: accepted } = await ok(record.revise(third));
  await ok(record.publish(accepted, acceptance(["Opener", "1"])));
  expect(await whyNot((await ok(record.rebase(early))).proposal)).toContain("at revision 2, not 1");

  const { supersession } = await record.published("decision.supersession", superseding(first, accepted));
  expect(supersession.predecessor_publication_revision).toBe(1);
  const annotationsAt = async (url) => (await ok(get(url))).current_annotations;
  const [before, after] = [
    await annotationsAt(supersession.predecessor_url),
    await annotationsAt(supersession.successor_url),
  ];
  expect(before).toMatchObject({ superseded: true, successor_links: [supersession], predecessor_count: 0 });
  expect(after).toMatchObject({ superseded: false, predecessor_links: [supersession], successor_count: 0 });
  const counts = [before.successors_url, before.predecessors_url, after.predecessors_url, after.successors_url].map(
    async (url) => (await ok(get(url))).supersession_count,
  );
  expect(await Promise.all(counts)).toEqual([1, 0, 1, 0]);
  expect(await outcome(link(first, second.proposal))).toBe("409 supersession_conflict");
  expect(await outcome(link(second, accepted))).toBe("409 supersession_conflict");
});
