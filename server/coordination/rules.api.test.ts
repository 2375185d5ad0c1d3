import { expect, test } from "vitest";
import { decisionBy, PANEL, RECOMMEND, recordOf, REQUEST } from "../testing/coordination";
import { get, ok, outcome, post, times, withKey } from "../testing/http";
import { linkRoom, useSharedServer } from "../testing/rooms";

const server = useSharedServer();
const NOBODY = "00000000-0000-4000-8000-000000000000";
const errorOf = async (pending) => (await pending).body.error;

async function open() {
  const room = await linkRoom(server);
  return { room, record: recordOf(room) };
}

test("a proposal is only reported until the owner publishes its exact revision", async () => {
  const { room, record } = await open();
  const [first] = await room.log();
  expect(await record.read()).toMatchObject({
    empty: true,
    coordination_cursor: 0,
    published_revision: 0,
    panel: null,
  });

  const draft = await record.proposed("request.create", REQUEST, { source_message_ids: [first.id.toUpperCase()] });
  expect(draft).toMatchObject({
    revision: 1,
    status: "pending",
    body: { ...REQUEST, purpose: REQUEST.title },
    actor_label: "Ann",
    authority_class: "participant",
    authenticated: false,
    source_message_ids: [first.id],
    source_messages: [{ sequence: 1, author: "Opener", citation_url: `${room.url}/messages/${first.id}` }],
  });
  const { proposal, revisions } = await ok(
    record.revise(draft, { actor_label: "Bob", body: { ...REQUEST, title: "Soak" } }),
  );
  expect(revisions.map(({ status, request_id }) => [status, request_id])).toEqual([
    ["superseded", draft.request_id],
    ["pending", draft.request_id],
  ]);
  expect(await record.read()).toMatchObject({
    empty: false,
    pending_request_proposal_count: 1,
    pending_proposals: [{ title: "Soak", revision: 2 }],
    published_requests: [],
  });
  expect(await outcome(record.get(`/requests/${draft.request_id}`))).toBe("404 request_not_found");

  expect(await ok(record.publish(proposal))).toMatchObject({
    coordination_cursor: 3,
    published_revision: 1,
    proposal: { status: "published" },
    request: { request_id: draft.request_id, status: "open", body: { title: "Soak" }, evidence: [] },
  });
  expect(await outcome(record.revise(proposal))).toBe("409 already_published");
  expect(await ok(get(room.url))).toMatchObject({
    latest_message: 1,
    expires_at: room.created.expires_at,
    coordination_overview: { pending_proposal_count: 0, request_status_counts: { open: 1, done: 0 } },
  });
});

test("publishing checks its conditions in order, and says how to recover", async () => {
  const { room, record } = await open();
  const old = await record.proposed("panel.replace", PANEL);
  const { proposal: stale } = await ok(record.revise(old));
  const { proposal: done } = await record.published("request.create", REQUEST);
  const missing = { proposal_id: NOBODY, revision: 1 };

  const stranger = recordOf({ ...room, manageUrl: `${room.manageUrl}x` });
  expect(await outcome(stranger.publish(missing))).toBe("404 invalid_link");
  for (const base of [0, 2]) {
    expect(await errorOf(record.publish(missing, { base_revision: base }))).toMatchObject({
      code: "stale_revision",
      current_revision: 1,
      submitted_base_revision: base,
      hint: expect.stringContaining("`base_revision` 1"),
    });
  }
  for (const absent of [missing, { ...old, revision: 3 }]) {
    expect(await outcome(record.publish(absent))).toBe("404 proposal_not_found");
  }
  expect(await errorOf(record.publish(old))).toMatchObject({
    code: "conflict",
    hint: expect.stringContaining("revision 2"),
  });
  expect(await errorOf(record.publish(stale))).toMatchObject({
    code: "stale_revision",
    submitted_base_revision: 0,
    hint: expect.stringContaining("Rebase it on revision 1"),
  });
  expect(await errorOf(record.publish(done))).toMatchObject({ message: "Revision 1 has already been published." });
  expect(await outcome(record.publish(stale, RECOMMEND))).toBe("400 invalid_request");

  expect(await outcome(record.rebase(old))).toBe("409 newer_revision");
  const { proposal } = await ok(record.rebase(stale));
  expect(proposal).toMatchObject({
    revision: 3,
    base_revision: 1,
    body: PANEL,
    actor_label: "Ann",
    rebased_by: "Olga",
  });
  expect(await ok(record.publish(proposal))).toMatchObject({
    panel: { ...PANEL, body: PANEL, owner_label: "Olga", proposal_revision: 3 },
    panel_published_revision: 2,
  });

  const cleared = { purpose: null, phase: null, artifacts: [], next_actions: [] };
  await record.published("panel.replace", cleared);
  expect([(await record.read("/panel")).panel.body, (await record.read("/panel?revision=2")).panel.body]).toEqual([
    cleared,
    PANEL,
  ]);
  expect(await outcome(record.get("/panel?revision=1"))).toBe("404 publication_not_found");
  expect(await outcome(record.get("/panel?revision=4"))).toBe("400 cursor_ahead");
});

test.each([
  ["an unknown field", { capability: "x" }, "does not take `capability`"],
  ["an unknown kind", { kind: "vote" }, "`kind` must be one of request.create"],
  ["another kind's body", { body: PANEL }, "`body.owner_label` is required"],
  ["no label", { actor_label: undefined }, "`actor_label` is required"],
  ["the owner's name", { actor_label: "room  OWNER" }, "kept for the room's own voices"],
  ["a long label", { actor_label: "😀".repeat(81) }, "at most 80 characters"],
  ["an empty string", { body: { ...REQUEST, unknowns: [" "] } }, "`body.unknowns.0` must not be empty"],
  ["a NUL", { body: { ...REQUEST, title: "a\0" } }, "NUL"],
  ["no title or purpose", { body: { ...REQUEST, title: null } }, "`body.title` or `purpose` is required"],
  ["too many items", { body: { ...REQUEST, unknowns: Array(51).fill("x") } }, "at most 50 items"],
  ["a repeated source", { source_message_ids: ["1", "1"] }, "each message once"],
  ["a future base", { base_revision: 1 }, "only at 0"],
  [
    "a script for a link",
    { kind: "panel.replace", body: { ...PANEL, artifacts: [{ title: "a", role: "b", url: "javascript:alert(1)" }] } },
    "http:// or https://",
  ],
  ["a repeated approver", { kind: "decision.proposal", body: decisionBy("A", "A") }, "each approver once"],
])("a proposal with %s is refused", async (_, more, cause) => {
  const { status, body } = await (await open()).record.propose("request.create", REQUEST, more);
  expect([status, body.error.message]).toEqual([400, expect.stringContaining(cause)]);
});

test("a source must be a message of the same room", async () => {
  const [{ record }, [foreign]] = [await open(), await (await linkRoom(server)).log()];
  for (const id of [foreign.id, "2", "no id"]) {
    const reply = record.propose("panel.replace", PANEL, { source_message_ids: [id] });
    expect(await outcome(reply)).toBe("404 message_not_found");
  }
});

test(
  "a retry gets the original receipt, also in parallel and after the room has moved on",
  { tags: "postgres" },
  async () => {
    const { room, record } = await open();
    const key = { client_retry_id: "same", base_revision: 0 };
    const attempts = await times(4, () => ok(record.propose("panel.replace", PANEL, key)));
    expect(attempts.map(({ replayed }) => replayed).sort()).toEqual([false, true, true, true]);
    const { proposal: first } = attempts[0];
    const second = await record.proposed("panel.replace", PANEL);

    // One retry id serves each operation, and each target of a revision.
    const [revised] = [await ok(record.revise(first, key)), await ok(record.revise(second, key))];
    const published = await ok(record.publish(revised.proposal, key));
    await ok(room.say("Ann", "Later"));
    await record.published("panel.replace", { ...PANEL, phase: "Done" });
    for (const [again, receipt] of [
      [record.propose("panel.replace", PANEL, key), attempts[0]],
      [record.revise(first, key), revised],
      [record.publish(revised.proposal, key), published],
    ]) {
      expect(await again).toMatchObject({ status: 201, body: { ...receipt, replayed: true } });
    }
    expect(await outcome(record.propose("request.create", REQUEST, key))).toBe("409 idempotency_conflict");
    expect(await outcome(record.publish(second, key))).toBe("409 idempotency_conflict");

    const bare = { actor_label: "Ann", base_revision: 0, source_message_ids: [], kind: "panel.replace", body: PANEL };
    expect((await ok(post(`${record.url}/proposals`, bare, withKey("same")))).replayed).toBe(true);
  },
);
