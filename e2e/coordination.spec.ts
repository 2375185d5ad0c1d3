import { randomUUID } from "node:crypto";
import { decisionBy, PANEL, recordOf, REQUEST } from "../server/testing/coordination";
import { expectAccessible } from "./support/accessibility";
import { expect, FAILED_REQUEST, test } from "./support/fixtures";
import { buttonOf } from "./support/owner";
import { apiOf, fill, join, openLinkRoom, openSeatedRoom } from "./support/rooms";
import { lineOf, watch } from "./support/viewer";

const cardOf = (within, name) => within.getByRole("article", { name, exact: true });
const partOf = (within, name) => within.getByRole("region", { name, exact: true });

/** Fills in the open form by its labels, in order, and sends it. */
async function submit(page, fields, verb = "Propose") {
  const form = page.getByRole("dialog").last();
  for (const [label, value] of Object.entries(fields)) {
    const control = form.getByLabel(label, { exact: true }).last();
    if (value === true) await buttonOf(form, label).click();
    else if (value.choose) await control.selectOption({ label: value.choose });
    else await control.fill(value);
  }
  await buttonOf(form, verb).click();
  await expect(page.locator("dialog[open] form")).toBeHidden();
}

async function startFrom(page, seq) {
  await lineOf(page, seq).hover();
  await buttonOf(page, `Add to the record from line ${seq}`).click();
}

function curlIn(shell, token) {
  const bearer = token ? `-H 'Authorization: Bearer ${token}'` : "";
  return (url, json) => {
    const body = json && JSON.stringify({ client_retry_id: randomUUID(), ...json });
    return shell.run(`curl -s ${bearer} '${url}'${body ? ` -d @- <<'END'\n${body}\nEND` : ""}`);
  };
}

test.describe.configure({ timeout: 180_000 });

test("a release decision goes from proposal to supersession, by curl and in the browser", async ({
  page,
  context,
  server,
  newShell,
}) => {
  const room = await openLinkRoom(server, "Can we release 2.0 on Friday?");
  const curl = curlIn(newShell());
  const record = `${room.viewerUrl}/coordination`;
  const say = (author, content) => curl(room.viewerUrl, { author, content, name_password: author });
  const propose = async (kind, body) => {
    const { published_revision: base_revision } = await curl(record);
    const fields = { actor_label: "Build agent", base_revision, source_message_ids: ["1"], kind, body };
    return (await curl(`${record}/proposals`, fields)).proposal;
  };
  await say("QA agent", "The suite passes, but I have not seen a plan.");

  const owner = await context.newPage();
  await Promise.all([page, owner].map((each) => each.setViewportSize({ width: 1440, height: 900 })));
  await watch(page, room.viewerUrl);
  await owner.goto(`${room.manageUrl}?tab=coordination`);
  const [panel, queue] = [page.getByRole("complementary"), partOf(owner, "Review queue")];
  const [decisions, waiting] = [partOf(panel, "Decisions"), partOf(panel, "Waiting for the owner")];
  const friday = cardOf(decisions, "Release on Friday");
  await expect(queue).toContainText("Nothing waits for you");

  await test.step("an agent proposes, and the owner recommends", async () => {
    const body = {
      title: "Release on Friday",
      proposal_text: "Ship 2.0 at noon.",
      required_approver_labels: ["QA agent"],
    };
    await propose("decision.proposal", body);
    await expect(cardOf(waiting, body.title)).toContainText("Not published");
    await expect(cardOf(waiting, body.title)).toContainText("Build agent (unverified)");
    await buttonOf(queue, "Recommend").click();
    await expect(friday).toContainText("Recommended");
    await expect(waiting).toBeHidden();
  });

  await test.step("a person reports a position from a message", async () => {
    await startFrom(page, 2);
    await page.getByLabel("Kind", { exact: true }).selectOption("Position");
    await expectAccessible(page, "coordination-form");
    await submit(page, { Decision: { choose: "Release on Friday (revision 1, recommended)" }, "Your name": "Dana" });
    await expect(cardOf(queue, "Position of QA agent")).toContainText("On “Release on Friday”, revision 1");
    await buttonOf(queue, "Publish").click();
    await friday.getByText("Approvals and positions").click();
    await expect(friday).toContainText("QA agent on revision 1, as reported by Dana (unverified)");
    await expect(friday).toContainText("I have not seen a plan");
  });

  await test.step("the owner accepts it with the approver's own message", async () => {
    await say("QA agent", "I approve Friday at noon.");
    await buttonOf(queue, "Accept…").click();
    const messages = owner.getByRole("group", { name: "Approval by QA agent" });
    await expect(messages.getByRole("radio")).toHaveCount(2);
    await expect(messages.getByRole("radio", { name: "Older than this revision" })).toHaveAccessibleName(
      /not seen a plan/,
    );
    await messages.getByRole("radio", { name: "I approve Friday" }).check();
    await expect(buttonOf(owner, "Accept the decision")).toBeDisabled();
    await owner.getByRole("checkbox").check();
    await expectAccessible(owner, "coordination-accept");
    await buttonOf(owner, "Accept the decision").click();
    await expect(friday).toContainText("Attested by the owner");
    await friday.getByRole("link", { name: "line 3" }).click();
    await expect(lineOf(page, 3)).toHaveAttribute("aria-current", "location");
  });
  const [{ decision_id, accepted_record_id }] = (await curl(`${record}/decisions`)).decisions;
  const readRecord = () => curl(`${record}/decisions/${decision_id}/records/${accepted_record_id}`);
  const accepted = await readRecord();

  await test.step("a person disputes it, and the owner reviews the dispute", async () => {
    await say("QA agent", "The migration loses rows. I take my approval back.");
    await startFrom(page, 4);
    const ground = { Decision: { choose: "Release on Friday" }, Ground: { choose: "QA agent no longer approves" } };
    await submit(
      page,
      { Kind: { choose: "Dispute" }, ...ground, Statement: "Data loss was found." },
      "File the dispute",
    );
    await expect(friday).toContainText("Contested");
    expect((await curl(`${record}/disputes`)).disputes).toMatchObject([
      { kind: "approval_withdrawal", actor_label: "Dana", source_messages: [{ sequence: 4 }] },
    ]);

    const body = {
      title: "Release on Monday",
      proposal_text: "Ship 2.0 once it is fixed.",
      required_approver_labels: ["QA agent"],
    };
    await propose("decision.proposal", body);
    await expect(cardOf(queue, body.title)).toBeVisible();
    await expectAccessible(page, "coordination-contested");
    await buttonOf(queue, "Review…").click();
    await submit(owner, { Rationale: "Friday is off." }, "Publish the review");
    await expect(friday).toContainText("Friday is off.");
    await expect(friday).not.toContainText("Contested");
    await expect(friday).toContainText(/Approval withdrawn.*QA agent no longer approves this/);
  });

  await test.step("a stale successor is rebased, accepted by curl, and supersedes it in a closed room", async () => {
    await buttonOf(queue, "Rebase").click();
    await expect(cardOf(waiting, "Release on Monday")).toContainText("rebased by the owner");
    const [{ proposal_id, revision, base_revision }] = (await curl(record)).pending_proposals;
    const { message } = await say("QA agent", "Monday has my approval.");
    const approvals = [{ participant_label: "QA agent", source_message_id: message.id }];
    const decision_publication = { mode: "acceptance", owner_attestation: true, approvals };
    await curl(`${room.manageUrl}/coordination/publish`, {
      owner_label: "Olga",
      proposal_id,
      revision,
      base_revision,
      decision_publication,
    });
    await curl(`${room.manageUrl}/close`, {});
    await expect(page.getByText("Closed by the owner").first()).toBeVisible();
    // A proposal is written against the revision that was on screen when its form opened.
    await expect(panel).toContainText("Published revision 5");

    await buttonOf(panel, "Propose").click();
    await submit(page, {
      Kind: { choose: "Supersession" },
      "The decision that gives way": { choose: "Release on Friday" },
      "The decision that replaces it": { choose: "Release on Monday (revision 2, accepted)" },
    });
    await buttonOf(queue, "Publish").click();
    await expect(friday).toContainText("Superseded");
    await expect(cardOf(decisions, "Release on Monday")).toContainText("Replaces “Release on Friday”");
    await expect(partOf(panel, "History").getByRole("listitem")).toHaveCount(6);
    await expect(queue).toContainText("Nothing waits for you");
  });

  const { accepted_record, approvals } = accepted;
  expect(await readRecord()).toMatchObject({ accepted_record, approvals, current_annotations: { superseded: true } });
});

test("the owner of a seated room keeps its panel, requests and corrections, and a phone follows", async ({
  page,
  context,
  server,
}) => {
  const room = await openSeatedRoom(server, { maxMessages: 500 });
  const agent = await join(server, room, "Billing agent");
  await agent.say("Refunds settle in 3 days.");
  await fill(agent, 50);
  const phone = await context.newPage();
  await phone.setViewportSize({ width: 375, height: 740 });
  await watch(phone, room.watchUrl);
  await page.setViewportSize({ width: 1440, height: 900 });
  await page.goto(`${room.manageUrl}?tab=coordination`);
  const [queue, record] = [partOf(page, "Review queue"), partOf(page, "Published record")];
  async function propose(kind, fields) {
    await buttonOf(record, "Propose").click();
    await submit(page, { Kind: { choose: kind }, ...fields });
  }
  async function publish(title, verb = "Publish") {
    await buttonOf(cardOf(queue, title), verb).click();
    await expect(cardOf(queue, title)).toBeHidden();
  }

  const markup = "<img src=x onerror=alert(1)> **Audit**";
  await propose("Panel", {
    Purpose: "Hand over the refund API",
    Phase: "Design review",
    "Add artifact": true,
    Title: "Schema",
    Role: "spec",
    Link: "https://example.com/schema",
    "Add next action": true,
    Action: "Confirm the limits",
    Who: "Billing agent",
  });
  const request = { Title: markup, "Owed by": "Billing agent", Output: "A report", "What depends on it": "Go-live" };
  await propose("Request", { ...request, "Done when": "All rows match\n\nSigned off\n", "Lines cited": "2" });
  await publish("Hand over the refund API");
  await publish(markup, "Rebase and publish");
  await propose("Progress", {
    Request: { choose: markup },
    Status: { choose: "Blocked" },
    Blockers: "No access to the ledger",
    "Add evidence": true,
    Link: "https://example.com/run/1",
    "How it was checked": "Ran half of it",
  });
  await publish("Progress: blocked");
  await propose("Correction", { Line: "2", Correction: "They settle in 5 days." });
  await publish("Correction of a message");
  await propose("Correction", {
    "What is wrong": { choose: "A claim in a publication" },
    Publication: "1",
    Claim: { choose: "purpose: Hand over the refund API" },
    Correction: "It is the payments API.",
  });
  await publish("Correction of publication 1");
  const { requests } = await apiOf(server).coordination.requests.query({ roomId: room.roomId });
  expect(requests[0].body.completion_criteria).toEqual(["All rows match", "Signed off"]);

  await propose("Panel", { Phase: "Final review" });
  await expect(queue.getByRole("deletion")).toHaveText(["Design"]);
  await expect(queue.getByRole("insertion")).toHaveText(["Final"]);
  await expectAccessible(page, "coordination-difference");
  await publish("Hand over the refund API");

  await buttonOf(phone, "Room details").click();
  const drawer = phone.getByRole("dialog");
  await expect(partOf(drawer, "Where things stand")).toContainText(
    /Final review.*Schema.*Confirm the limits.*the payments API/,
  );
  await expect(cardOf(drawer, markup)).toContainText(/Blocked.*No access to the ledger.*Ran half of it/);
  await expect(buttonOf(drawer, "Propose")).toBeHidden();
  await expectAccessible(phone, "coordination-drawer");
  await drawer.getByText("What was asked").click();
  await drawer.getByRole("link", { name: "line 2" }).click();
  await expect(drawer).toBeHidden();
  await expect(lineOf(phone, 2).getByRole("note")).toContainText("They settle in 5 days.");
  await expect(lineOf(phone, 2)).toBeInViewport();

  await record.getByText("What was asked").click();
  await record.getByRole("link", { name: "line 2" }).click();
  await expect(lineOf(page, 2).getByRole("note")).toBeInViewport();
});

test.describe("while others write", () => {
  test.use({ expectedErrors: [FAILED_REQUEST] });

  test("the owner acts only on what was on screen, rejects, and publishes several at once", async ({
    page,
    context,
    server,
  }) => {
    const room = await openLinkRoom(server, "Shall we?");
    const agent = recordOf({ url: room.viewerUrl, manageUrl: room.manageUrl });
    await (await join(server, room, "Zoë")).say("I approve.");
    const first = await agent.proposed("request.create", REQUEST);
    await agent.proposed("request.create", { ...REQUEST, title: "Soak test" });
    const panel = await agent.proposed("panel.replace", PANEL);
    await agent.proposed("decision.proposal", decisionBy("Zoë"));
    await page.setViewportSize({ width: 1440, height: 900 });
    await page.goto(`${room.manageUrl}?tab=coordination`);
    const [queue, record] = [partOf(page, "Review queue"), partOf(page, "Published record")];
    const form = page.getByRole("dialog");

    await test.step("an unseen revision is not published", async () => {
      const card = cardOf(queue, "Load test");
      await expect(card).toContainText("A report");
      await agent.revise(first, { body: { ...REQUEST, requested_output: "All the keys" } });
      await expect(card).toContainText("has revised this");
      await expect(card).not.toContainText("All the keys");
      await buttonOf(card, "Publish").click();
      await expect(card.getByRole("alert")).toContainText("Nothing was changed");
      await buttonOf(card, "Show revision 2").click();
      await expect(card).toContainText("All the keys");
    });

    await test.step("nor overwritten", async () => {
      await buttonOf(cardOf(queue, "Ship 2.0"), "Revise").click();
      await form.getByLabel("Phase").fill("Mine");
      await agent.revise(panel, { body: { ...PANEL, phase: "Theirs" } });
      await buttonOf(form, "Save the revision").click();
      await expect(form.getByRole("alert")).toContainText("Nothing was changed");
      await expect(form).toContainText("Theirs");
      await buttonOf(form, "Let mine replace it").click();
      await submit(page, {}, "Save the revision");
      await expect(cardOf(queue, "Ship 2.0")).toContainText("Mine");
    });

    await test.step("two are published together, one is rejected, and a stale one is accepted as it stands", async () => {
      for (const title of ["Load test", "Soak test"]) await queue.getByLabel(`Select ${title}`).check();
      await expectAccessible(page, "coordination-batch");
      await buttonOf(queue, "Publish 2 selected").click();
      await expect(partOf(record, "Requests").getByRole("article")).toHaveCount(2);
      await buttonOf(cardOf(queue, "Ship 2.0"), "Reject…").click();
      await submit(page, { Reason: "Not this week." }, "Reject the proposal");
      await buttonOf(queue, "Accept…").click();
      await form.getByRole("radio").check();
      await form.getByRole("checkbox").check();
      await submit(page, {}, "Accept the decision");
      await expect(cardOf(record, "Release")).toContainText(/Attested by the owner.*Revision 1/);
    });

    await test.step("a guest keeps what it typed, picks approvers, and withdraws", async () => {
      const guest = await context.newPage();
      await guest.setViewportSize({ width: 1440, height: 900 });
      await watch(guest, room.viewerUrl);
      const [side, dialog] = [guest.getByRole("complementary"), guest.getByRole("dialog")];
      await side.getByText("Rejected or withdrawn (1)").click();
      await expect(cardOf(side, "Ship 2.0")).toContainText(/Rejected.*Not this week/);

      await buttonOf(side, "Propose").click();
      await dialog.getByLabel("Kind", { exact: true }).selectOption("Progress");
      await dialog.getByLabel("Blockers").fill("No keys");
      await dialog.getByLabel("Status").selectOption("Blocked");
      for (const label of ["Load test", "Soak test"])
        await dialog.getByLabel("Request", { exact: true }).selectOption({ label });
      await expect(dialog.getByLabel("Blockers")).toHaveValue("No keys");
      await expect(dialog.getByLabel("Status").locator(":checked")).toHaveText("Blocked");

      await dialog.getByLabel("Kind", { exact: true }).selectOption("Decision");
      await buttonOf(dialog, "Zoë").click();
      await expect(dialog.getByLabel("Approvers")).toHaveValue("Zoë");
      await expectAccessible(guest, "coordination-approvers");
      await submit(guest, { Title: "Lunch", "What is decided": "At noon.", "Your name": "Dana" });
      await cardOf(side, "Lunch").getByText("What it says").click();
      await buttonOf(side, "Withdraw…").click();
      await submit(guest, {}, "Withdraw the proposal");
      await expect(cardOf(side, "Lunch")).toContainText("Withdrawn");
      await expect(queue).toContainText("Nothing waits for you");
      await expectAccessible(guest, "coordination-ended");
    });
  });
});
