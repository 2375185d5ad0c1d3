import { decisionBy, RECOMMEND, recordOf } from "../server/testing/coordination";
import { linkRoom } from "../server/testing/rooms";
import { startScriptedModel } from "../server/testing/scripted-model";
import { startServer } from "../server/testing/server";
import { expectAccessibleAtBothWidths } from "./support/accessibility";
import { signInAsOwner } from "./support/accounts";
import { expect, FAILED_REQUEST, test } from "./support/fixtures";
import { buttonOf, confirm, openTab } from "./support/owner";
import { apiOf, openSeatedRoom } from "./support/rooms";

test.use({ expectedErrors: [FAILED_REQUEST], viewport: { width: 1440, height: 900 } });

test("a closed room's viewer follows its expiry", async ({ page, server }) => {
  const [{ owner }, room] = [apiOf(server), await openSeatedRoom(server)];
  await owner.close.mutate(room.owned);
  await page.goto(room.viewerUrl);
  const details = page.getByRole("complementary");
  await expect(details).toContainText(/Expires\s*Never/);
  await owner.setExpiry.mutate({ ...room.owned, enabled: true });
  await expect(details).toContainText(/Expires\s*in \d+ days/);
  await owner.setExpiry.mutate({ ...room.owned, enabled: false });
  await expect(details).toContainText(/Expires\s*Never/);
});

test("the lobby takes back the invite of a room that has closed or expired", async ({ page, ownServer }) => {
  const card = page.getByRole("region", { name: "Your new room" });
  const invite = card.getByRole("textbox", { name: "Invite" });
  await page.goto(ownServer.url);
  await openTab(page, "Link room");
  await page.getByLabel("Your name").fill("Ann");
  await page.getByLabel("First message").fill("Anyone?");
  await buttonOf(page, "Open the room").click();
  await expect(invite).toBeVisible();

  await fetch(`${await card.getByRole("textbox", { name: "Manage link" }).inputValue()}/close`, { method: "POST" });
  await expect(card).toContainText("Your room has closed");
  await expect(invite).toBeHidden();

  await ownServer.advanceClock(7.5 * 86_400_000);
  await expect(card).toContainText("This room has expired");
  await expect(card.getByRole("textbox")).toHaveCount(0);
  await expectAccessibleAtBothWidths(page, "lobby-expired");
  await buttonOf(card, "Open another").click();
  await expect(buttonOf(page, "Open the room")).toBeVisible();
});

test("the owner drops a recommended decision, which then waits for nobody", async ({ page, server }) => {
  const room = await linkRoom(server);
  await recordOf(room).published("decision.proposal", decisionBy("Opener"), RECOMMEND);
  await page.goto(`${room.manageUrl}?tab=coordination`);
  await buttonOf(page, "Drop…").click();
  await page.getByLabel("Reason").fill("The release is off.");
  await confirm(page, "Drop the recommendation");
  await expect(page.getByText("Nothing waits for you")).toBeVisible();
  await expect(page.getByRole("region", { name: "Published record" })).toContainText("Dropped by the owner");
  await expectAccessibleAtBothWidths(page, "decision-dropped");
});

test("a room whose model hangs stops saying that it is talking", async ({ page }) => {
  const model = await startScriptedModel();
  const server = await startServer({ env: { OUTBOUND_ALLOW_HOSTS: model.host } });
  try {
    const { owner, organizationId } = await signInAsOwner(page, server);
    const { appId } = (await owner.mutate("apps.create", { organizationId, name: "Market" })).body;
    const call = (path, input) => owner.mutate(path, { appId, ...input });
    await call("apps.setModel", { model: { provider: "openai-compatible", name: "own", baseUrl: model.url } });
    await call("hosted.agents.save", { key: "agent", name: "Agent", instructions: "Negotiate." });
    const sides = ["Buyer", "Seller"].map((name) => ({ ref: name, name, agent: "agent", brief: "Get a fair price." }));
    await call("hosted.open", { goal: "Agree on a price.", sides });

    await page.goto(`${server.url}/dashboard/apps/${appId}`);
    const listed = page.getByRole("listitem").filter({ hasText: "Agree on a price." });
    await expect(listed).toContainText("Waiting for the model");
    await listed.getByRole("link").click();
    await expect(page.getByRole("status", { name: "Status" })).toHaveText("Waiting for the model");
    await expectAccessibleAtBothWidths(page, "model-hangs");
  } finally {
    await page.close();
    await server.stop();
    model.stop();
  }
});
