import { expect, test } from "vitest";
import { recordOf, REQUEST } from "../testing/coordination";
import { ok, outcome, post } from "../testing/http";
import { connectMcp } from "../testing/mcp";
import { useSharedServer } from "../testing/rooms";

const server = useSharedServer();

async function crew() {
  const { use, refusal } = await connectMcp(server);
  const { conversation_url: room_url, manage_url } = await use("create_room", { name: "Release", seats: 3 });
  const seats = [];
  for (const display_name of ["Lead", "Worker", "Other"]) {
    const { participant_token } = await use("join_room", { room_url, display_name });
    seats.push({ room_url, participant_token });
  }
  const [lead, worker, other] = seats;
  const assignment = { manage_url, participant_token: lead.participant_token, to: "worker", task: "Run the checks" };
  const newsOf = (seat) => use("wait_for_messages", { ...seat, after: 3, wait_seconds: 30 });
  const record = recordOf({ url: `${server.url}/${room_url.split("/").at(-1)}`, manageUrl: manage_url });
  return { use, refusal, lead, worker, other, manage_url, assignment, newsOf, record };
}

test("over MCP, a lead assigns in one call and its worker reports in one, and each wakes the other", async () => {
  const { use, lead, worker, assignment, newsOf, record } = await crew();
  const waiting = newsOf(worker);
  const { request_id, ...assigned } = await use("assign_task", { ...assignment, idempotency_key: "a" });
  expect(assigned).toEqual({ status: "open", published: true, replayed: false });
  expect(await use("assign_task", { ...assignment, idempotency_key: "a" })).toMatchObject({
    request_id,
    replayed: true,
  });
  expect((await waiting).coordination).toMatchObject([
    { why: "assigned", operation: "request.published", title: "Run the checks", by: "Lead", request_id },
  ]);

  const heard = newsOf(lead);
  const report = { ...worker, request_id, status: "done", note: "All pass", url: "https://example.com/run" };
  expect(await use("report_task", report)).toMatchObject({ status: "done", published: true });
  expect((await heard).coordination).toMatchObject([{ title: "Progress: done", by: "Worker", note: "All pass" }]);
  expect((await record.read("/requests")).requests).toMatchObject([
    { status: "done", progress: { reported_by: "Worker", authenticated: true, authority_class: "participant" } },
  ]);
  expect(await record.read()).toMatchObject({ published_revision: 2, pending_proposal_count: 0 });
});

test("only the room's maker assigns, and it hears of a name that nobody has", async () => {
  const { use, refusal, lead, assignment } = await crew();
  const codeFor = async (manage_url) => (await refusal("assign_task", { ...assignment, manage_url })).code;
  expect(await codeFor(lead.room_url)).toBe("account_required");
  expect(await codeFor(`${assignment.manage_url}x`)).toBe("invalid_link");
  expect((await use("assign_task", { ...assignment, to: "Wroker" })).notice).toContain("Nobody here has that name");
});

test("a report waits for the owner unless it is the worker's own, on a task that is still to do", async () => {
  const { use, lead, worker, other, manage_url, assignment, record } = await crew();
  const { request_id } = await use("assign_task", assignment);
  const report = (seat, status, more) => use("report_task", { ...seat, request_id, status, note: "Because", ...more });
  expect(await report(other, "done")).toMatchObject({ status: "open", published: false });
  expect(await report(worker, "withdrawn")).toMatchObject({ status: "open", published: false });
  expect(await report(worker, "blocked")).toMatchObject({ status: "blocked", published: true });
  expect(await report(lead, "withdrawn", { manage_url })).toMatchObject({ status: "withdrawn", published: true });

  const { proposal_id, ...late } = await report(worker, "in_progress");
  expect(late).toMatchObject({ status: "withdrawn", published: false });
  const publishing = { ...lead, kind: "publish", proposal_id, body: { revision: 1 }, base_revision: 3, manage_url };
  expect(await use("propose_coordination", publishing)).toMatchObject({ status: "published" });
  expect((await record.read(`/requests/${request_id}`)).request.status).toBe("in_progress");
});

test("over HTTP, the owner still publishes each report on a request that was not assigned as a task", async () => {
  const { worker, manage_url, record } = await crew();
  const token = worker.participant_token;
  const body = { ...REQUEST, owner_label: "Worker" };
  const proposing = { client_retry_id: "p", base_revision: 0, source_message_ids: [], kind: "request.create", body };
  const { proposal } = await ok(post(`${record.url}/proposals`, proposing, { token }));
  const report = (id) =>
    post(`${record.url}/requests/${id}/reports`, { client_retry_id: "r", status: "done", note: "Done" }, { token });
  expect(await outcome(report(proposal.request_id))).toBe("404 request_not_found");
  await ok(record.publish(proposal));
  expect(await ok(report(proposal.request_id))).toMatchObject({ published: false, request: { status: "open" } });

  const task = { client_retry_id: "a", to: "Worker", task: "Write the notes" };
  const { request } = await ok(post(`${manage_url}/coordination/requests`, task));
  expect(await ok(report(request.request_id))).toMatchObject({ published: true, request: { status: "done" } });
});
