import { APP_SCOPES } from "../server/apps/limits";
import { colleague, organization } from "../server/testing/accounts";
import { ask, done, fail, say, startScriptedModel, write } from "../server/testing/scripted-model";
import { startServer } from "../server/testing/server";
import { expectAccessible } from "./support/accessibility";
import { signInAsOwner } from "./support/accounts";
import { expect, FAILED_REQUEST, test } from "./support/fixtures";
import { buttonOf, confirm, openTab } from "./support/owner";

test.use({ expectedErrors: [FAILED_REQUEST], viewport: { width: 1440, height: 900 } });

let model, server;
test.beforeAll(async () => {
  model = await startScriptedModel();
  server = await startServer({ env: { OUTBOUND_ALLOW_HOSTS: model.host } });
});
test.afterAll(async () => {
  await server.stop();
  model.stop();
});

const offer = (salary) => `## Offer\n\n- Salary: ${salary} a year\n- Remote: three days a week\n- Start: 1 March`;
const seatOf = (page, name) => page.getByRole("group", { name: `The seat of ${name}` });
const statusOf = (page) => page.getByRole("status", { name: "Status" });

/** A version that came while the page was open has to be noticed first. */
async function approve(seat, version) {
  const notice = seat.getByRole("button", { name: /^I have read version/ });
  const button = seat.getByRole("button", { name: `Approve version ${version}`.trim() });
  await expect(notice.or(button.and(seat.locator(":enabled"))).first()).toBeVisible();
  if (await notice.isVisible()) await notice.click();
  await button.click();
}

async function signIn(page, person) {
  const [, value] = /parlour_session=([^;]+)/.exec(person.cookie());
  await page.context().addCookies([{ name: "parlour_session", value, url: server.url }]);
}

async function appFor(page, ownModel?) {
  const team = await organization(server);
  const { owner, organizationId } = team;
  const { appId } = (await owner.mutate("apps.create", { organizationId, name: "Market" })).body;
  async function call(path, input) {
    const { status, body, text } = await owner.mutate(path, { appId, ...input });
    expect(status, text).toBe(200);
    return body;
  }
  if (ownModel) await call("apps.setModel", { model: ownModel });
  await signIn(page, owner);
  return { team, call, url: `${server.url}/dashboard/apps/${appId}` };
}

test("an admin makes an app, gives it a model, and sees a room through to agreement", async ({ page }) => {
  test.slow();
  await signInAsOwner(page, server);
  const visit = (name) =>
    page.getByRole("navigation", { name: "App", exact: true }).getByRole("link", { name }).click();
  await page.goto(server.url);
  await page.getByRole("link", { name: "host the agents of your app" }).click();
  await page.getByLabel("App name").fill("Job board");
  await buttonOf(page, "Create app").click();

  await page.getByRole("link", { name: "Choose a model" }).click();
  await page.getByLabel("Base URL").fill(model.url);
  await page.getByLabel("Model name").fill("small-model");
  await page.getByLabel("API key").fill("model-key");
  model.script("connection test", fail(401, {}, "Incorrect API key"), say("Hello"));
  await buttonOf(page, "Test connection").click();
  await expect(page.getByText("status 401. It said: Incorrect API key")).toBeVisible();
  await buttonOf(page, "Test connection").click();
  await expect(page.getByText("small-model answered with a valid move.")).toBeVisible();
  await buttonOf(page, "Save model").click();
  await expect(page.getByText("Saved.")).toBeVisible();
  await expectAccessible(page, "app-model");

  await visit("Playground");
  await expect(page.getByLabel("Goal")).toHaveValue(/backend engineer/);
  await expectAccessible(page, "app-playground");
  model.script("Hiring team", say("We can pay 146,500."), write(offer("130,000"), "Here is our offer. <b>Welcome</b>"));
  await buttonOf(page, "Open the room").click();
  const [hiring, candidate] = ["Hiring team", "Candidate"].map((name) => seatOf(page, name));
  const [talks, status] = [candidate.getByRole("region", { name: "Transcript for Candidate" }), statusOf(page)];
  await expect(talks).toContainText("Here is our offer. <b>Welcome</b>");
  await expect(hiring).toContainText("held back");
  await expect(candidate).not.toContainText("held back");
  await expect(status).toHaveText("Talking");

  model.script("Candidate", ask("Can you start on 1 March?", ["Yes", "Not before April"]));
  model.script("Candidate", write(offer("138,000"), "The date works, at a higher salary."), done());
  model.script("Hiring team", done("We can do that."));
  await buttonOf(candidate, "Yes").click();
  await expect(status).toContainText("Hiring team is asked");
  await expect(talks).not.toContainText(/146,500|Can you start/);
  await openTab(hiring, "Changes");
  await expect(hiring.locator("del").last()).toHaveText("130,000");
  await expect(hiring.locator("ins").last()).toHaveText("138,000");
  await expectAccessible(page, "app-room");
  await approve(hiring, 2);
  await page.setViewportSize({ width: 375, height: 800 });
  await expect(status).toContainText("Candidate is asked");
  await expectAccessible(page, "app-room-narrow");
  await approve(candidate, 2);
  await expect(status).toHaveText("Agreed");
  const roomId = page.url().split("/").at(-1);

  await visit("Templates");
  await buttonOf(page.getByRole("listitem", { name: "Candidate" }), "Edit").click();
  await page.getByLabel("Instructions").fill("Be brief.");
  await confirm(page, "Save template");
  await expect(page.getByRole("listitem", { name: "Candidate" })).toContainText("Be brief.");
  await expectAccessible(page, "app-templates");

  await visit("Usage");
  await expect(page.getByText("770 of 5,000,000 tokens")).toBeVisible();
  await expectAccessible(page, "app-usage");

  await visit("Keys");
  await page.getByLabel("Key name").fill("Production");
  await buttonOf(page, "Create key").click();
  const headers = { authorization: `Bearer ${await page.getByLabel("App key", { exact: true }).inputValue()}` };
  const read = () => fetch(`${server.url}/v1/rooms/${roomId}`, { headers });
  expect(await (await read()).json()).toMatchObject({ status: "agreed", metadata: { playground: true } });
  await page.getByLabel("Webhook URL").fill(`http://${model.host}/hook`);
  await page.getByLabel("Headers").fill("X-Team: blue");
  await buttonOf(page, "Set webhook").click();
  await buttonOf(page, "I have saved it").click();
  await page.getByLabel("Headers").clear();
  await page.getByLabel("Webhook URL").fill(`http://${model.host}/moved`);
  await buttonOf(page, "Replace webhook").click();
  await expect(page.getByRole("listitem").filter({ hasText: "/moved" })).toBeVisible();
  await expect(page.getByLabel("Remove what is stored")).toHaveAccessibleName(/X-Team/i);
  await expect(page.getByLabel("Signing secret", { exact: true })).toHaveValue(/^whsec_/);
  await expectAccessible(page, "app-keys");
  await buttonOf(page, "Revoke").click();
  await confirm(page, "Revoke the key");
  await expect(page.getByLabel("App key", { exact: true })).toBeHidden();
  expect((await read()).status).toBe(401);

  await visit("App settings");
  await buttonOf(page, "Delete the app").click();
  await confirm(page, "Delete for good");
  await expect(page.getByText("No apps yet")).toBeVisible();
  await expectAccessible(page, "apps");
});

test("mandates reach a certificate with no model, and a member only reads", async ({ page }) => {
  test.slow();
  const { team, url } = await appFor(page);
  await page.goto(url);
  await page.getByLabel("Highest rent").fill("1350");
  await expectAccessible(page, "app-playground-lease");
  await buttonOf(page, "Open the room").click();
  await expect(statusOf(page)).toContainText("is asked", { timeout: 60_000 });
  for (const name of ["Tenant", "Landlord"]) await approve(seatOf(page, name), "");
  await expect(statusOf(page)).toHaveText("Agreed");
  await expect(page.getByRole("region", { name: "Certificate" })).toHaveCount(2);
  await expectAccessible(page, "app-room-lease");

  await signIn(page, await colleague(server, team));
  expect(await (await page.reload()).text()).not.toContain("plr_page_");
  await expect(page.getByText("The parties agree on these terms.")).toBeVisible();
  await expect(seatOf(page, "Tenant")).toBeHidden();
  await expectAccessible(page, "app-room-member");
});

test("a room says why it waits, and offers the way on", async ({ page }) => {
  test.slow();
  const { call, url } = await appFor(page, { provider: "openai-compatible", name: "own", baseUrl: model.url });
  await call("apps.update", { name: "Market", monthlyTokens: 100 });
  await call("hosted.agents.save", { key: "agent", name: "Agent", instructions: "Negotiate." });
  model.script("Buyer", fail(429, { "retry-after": "1800" }), write("Price: 950"), done());
  model.script("Seller", done());
  const sides = ["Buyer", "Seller"].map((name) => ({ ref: name, name, agent: "agent", brief: "Get a fair price." }));
  const { id } = await call("hosted.open", { goal: "Agree on a price.", sides });
  await page.goto(`${url}/rooms/${id}`);
  const [buyer, seller] = [seatOf(page, "Buyer"), seatOf(page, "Seller")];
  await expect(buyer).toContainText(/429.*The next try is in 30 min/);
  await expect(statusOf(page)).toHaveText("Waiting for the model");
  await expectAccessible(page, "app-room-waiting");
  await buttonOf(buyer, "Try now").click();

  await expect(statusOf(page)).toHaveText("Stuck");
  await expect(buttonOf(seller, "Resume")).toBeHidden();
  await call("apps.update", { name: "Market", monthlyTokens: 100_000 });
  await buttonOf(seller, "Resume").click();

  await expect(statusOf(page)).toContainText("Buyer is asked");
  await approve(buyer, 1);
  await expect(statusOf(page)).toContainText("Seller is asked");
  await buyer.getByLabel("Tell your agent", { exact: true }).fill("Ask for delivery too.");
  await buttonOf(buyer, "Tell it").click();
  await expect(seller).toContainText("withdrew the approval of version 1");
  await expect.poll(() => model.callsOf("Buyer").at(-1).raw).toContain("Ask for delivery too.");
});

test("an admin's open tab holds no side's link, and stops acting once they are removed", async ({ page }) => {
  const { call, url, team } = await appFor(page);
  const sides = ["Buyer", "Seller"].map((name) => ({ ref: name, name, voice: "person" }));
  const { id } = await call("hosted.open", { goal: "Agree on a price.", sides });
  const admin = await colleague(server, team, "admin");
  await signIn(page, admin);
  expect(await (await page.goto(`${url}/rooms/${id}`)).text()).not.toContain("plr_page_");
  const buyer = seatOf(page, "Buyer");
  await buttonOf(buyer, "Your seat").click();
  const settings = page.getByRole("dialog", { name: "Your seat" });
  await buttonOf(settings, "Change who speaks").click();
  await expect(settings).not.toContainText(/Link to your seat|Send my own agent|Being told/);
  await expectAccessible(page, "app-room-settings");

  await team.owner.mutate("organizations.members.remove", {
    organizationId: team.organizationId,
    userId: admin.userId,
  });
  await expect(buyer).toBeHidden();
  await expect(page.getByText("Your organizations have no app with this id.")).toBeVisible();
});

test("a test room says so, and its tab holds one connection, or none while hidden", async ({ page }) => {
  const { call, url } = await appFor(page);
  const { key: token } = await call("apps.keys.create", { name: "Tests", scopes: APP_SCOPES, isTest: true });
  const script = [{ move: "write_document", document: "Price: 950" }];
  const sides = ["Buyer", "Seller"].map((name) => ({ ref: name, name, script, person_approves: false }));
  const opening = { data: { goal: "Agree on a price.", sides }, headers: { authorization: `Bearer ${token}` } };
  const { id } = await (await page.request.post(`${server.url}/v1/rooms`, opening)).json();
  const open = new Set();
  page.on("request", (request) => request.url().includes("/api/trpc/") && open.add(request));
  for (const ending of ["requestfinished", "requestfailed"]) page.on(ending, (request) => open.delete(request));
  await page.goto(`${url}/rooms/${id}`);
  await expect(statusOf(page)).toHaveText(/Test\s*Agreed/);
  await expect(seatOf(page, "Buyer")).toContainText("This room is a test");
  await expect(page.getByRole("region", { name: "Certificate" }).first()).toContainText("stands for no real agreement");
  await expect.poll(() => open.size).toBe(1);
  await expectAccessible(page, "app-room-test");
  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await expect.poll(() => open.size).toBe(0);

  const certificate = await page.request.get(`${server.url}/v1/rooms/${id}/certificate`, { headers: opening.headers });
  await page.goto(`${server.url}/verify`);
  await page.getByRole("textbox", { name: "Certificate" }).fill(await certificate.text());
  await buttonOf(page, "Verify").click();
  await expect(page.getByRole("region", { name: "Result" }).getByRole("heading").first()).toHaveText("Only a test");
});
