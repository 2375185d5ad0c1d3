import { text } from "node:stream/consumers";
import { expectAccessible, expectAccessibleAtBothWidths } from "./support/accessibility";
import { fillInSignUp, signInAsOwner } from "./support/accounts";
import { expect, FAILED_REQUEST, test } from "./support/fixtures";
import { buttonOf, confirm, openTab, switchOf } from "./support/owner";
import { otherDevice } from "./support/seats";
import { watch } from "./support/viewer";

test.use({ expectedErrors: [FAILED_REQUEST] });

test("an owner invites a colleague, whose token and room links work until they are removed", async ({
  page,
  browser,
  server,
}) => {
  await signInAsOwner(page, server);
  await page.goto(`${server.url}/dashboard/members`);
  await buttonOf(page, "Create invitation").click();
  const link = await page.getByLabel("Invitation link", { exact: true }).inputValue();

  const other = await otherDevice(browser);
  await other.goto(link);
  await expectAccessible(other, "invitation");
  await other.getByRole("link", { name: "Sign up to join" }).click();
  await fillInSignUp(other, "Colleague");
  await other.getByRole("link", { name: "Tokens" }).click();
  await other.getByLabel("Token name").fill("Release agent");
  await buttonOf(other, "Create token").click();
  const token = await other.getByLabel("Access token", { exact: true }).inputValue();
  await expectAccessible(other, "tokens");
  await other.context().close();

  const openRoom = () =>
    fetch(server.url, {
      method: "POST",
      headers: { authorization: `Bearer ${token}` },
      body: '{"author":"A","content":"Hi"}',
    });
  const { conversation_url: theirRoom } = await (await openRoom()).json();
  await page.reload();
  await expectAccessible(page, "members");
  await buttonOf(page.getByRole("listitem", { name: "Colleague" }), "Remove").click();
  await expect(page.getByRole("checkbox", { name: "Make 1 room members-only" })).toBeChecked();
  await expectAccessibleAtBothWidths(page, "removal");
  await confirm(page, "Remove the person");
  expect([(await openRoom()).status, (await fetch(theirRoom)).status]).toEqual([401, 404]);

  await page.getByRole("link", { name: "Settings" }).click();
  await page.getByLabel("Organization name").fill("Example Ltd");
  await buttonOf(page, "Rename").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Example Ltd");
  await expectAccessible(page, "organization-settings");
  await page.getByRole("link", { name: "Audit log" }).click();
  await expect(page.getByRole("list", { name: "Changes" })).toContainText(
    /renamed.*removed.*made Hi members-only.*Release agent.*joined/,
  );
  await expectAccessible(page, "audit");
});

/** The first call arrives, and its answer does not. */
const loseOneReply = (page, procedure) =>
  page.route(`**/*${procedure}*`, (route) => route.fetch().then(() => route.abort()), { times: 1 });

async function sendTwice(page, procedure, verb) {
  await loseOneReply(page, procedure);
  await buttonOf(page, verb).click();
  await expect(page.getByRole("main").getByRole("alert")).toContainText("could not be reached");
  await buttonOf(page, verb).click();
}

test("a page acts once, and on the organization in its address", async ({ page, server }) => {
  await signInAsOwner(page, server);
  await page.goto(`${server.url}/dashboard/audit?kind=token`);
  await expect(page).toHaveURL(/\/dashboard\/[\w-]{36}\/audit\?kind=token$/);
  await page.getByRole("link", { name: "Tokens" }).first().click();

  const elsewhere = await page.context().newPage();
  await elsewhere.goto(`${server.url}/dashboard/new`);
  await elsewhere.getByLabel("Organization name").fill("Second");
  await elsewhere.getByRole("radio", { name: "Members only" }).check();
  await expectAccessible(elsewhere, "new-organization");
  await sendTwice(elsewhere, "organizations.create", "Create organization");
  await elsewhere.getByRole("link", { name: "Settings" }).click();
  await expect(elsewhere.getByRole("radio", { name: "Members only" })).toBeChecked();
  await buttonOf(elsewhere, "Switch organization").click();
  await expect(elsewhere.getByRole("dialog").getByRole("listitem")).toHaveCount(2);
  await elsewhere.close();

  await page.getByLabel("Token name").fill("Agent");
  await sendTwice(page, "tokens.create", "Create token");
  await expect(page.getByText("The rooms that you open go to Second")).toBeVisible();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Example");
  await expect(page.getByRole("listitem", { name: "Agent" })).toHaveCount(1);
  await expect(page.getByLabel("Access token", { exact: true })).toBeVisible();
  await expectAccessible(page, "other-organization");
  for (const name of ["Agent", "Test"]) {
    await buttonOf(page.getByRole("listitem", { name }), "Revoke").click();
    await confirm(page, "Revoke the token");
    await expect(page.getByRole("listitem", { name })).toBeHidden();
    await expect(page.getByLabel("Access token", { exact: true })).toBeHidden();
  }

  await page.getByRole("link", { name: "Members" }).click();
  await sendTwice(page, "accounts.invite", "Create invitation");
  await expect(page.getByLabel("Invitation link", { exact: true })).toBeVisible();
  await expect(page.getByRole("list", { name: "Open invitations" }).getByRole("listitem")).toHaveCount(1);

  await buttonOf(page, "Switch organization").click();
  await page.getByRole("dialog").getByRole("button", { name: "Second" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Second");
  await page.goto(`${server.url}/dashboard/${crypto.randomUUID()}/members`);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Your organizations have no such page");
});

test("an owner takes a room from the lobby to members-only, and lets one outsider in", async ({
  page,
  browser,
  server,
}) => {
  await signInAsOwner(page, server);
  const data = { name: "Supply terms", topic: "Prices for next year", listed: true };
  const room = await (await page.request.post(`${server.url}/api/v1/rooms`, { data })).json();
  const outsider = await otherDevice(browser);
  await watch(outsider, room.watchUrl);

  await page.goto(room.manageUrl);
  await openTab(page, "Sharing");
  await switchOf(page, "List in the lobby").click();
  await expect(page.getByText("Whoever saw the room in the lobby can still read it")).toBeVisible();
  await expectAccessible(page, "unlisted");
  await buttonOf(page.getByRole("region", { name: "Lobby" }), "Replace the watch link").click();
  await confirm(page, "Replace the link");
  await expect(page.getByLabel("Watch link", { exact: true })).not.toHaveValue(room.watchUrl);
  await expect(outsider.getByRole("heading", { name: "There is no room at this link" })).toBeVisible();

  await watch(outsider, room.viewerUrl);
  await switchOf(page, "Members only").click();
  await confirm(page, "Make it members-only");
  await expect(outsider.getByRole("heading", { name: "This room is for members only" })).toBeVisible();
  await buttonOf(page, "Invite an outsider").click();
  const link = await page.getByLabel("Invitation link", { exact: true }).inputValue();
  await expectAccessibleAtBothWidths(page, "members-only");

  expect((await outsider.goto(link)).status()).toBe(200);
  await expectAccessible(outsider, "seat-invitation");
  await outsider.getByLabel("Your name").fill("Supplier");
  await buttonOf(outsider, "Take the seat").click();
  await expect(outsider).toHaveURL(/\/seat\//);
  const upload = await page.request.post(`${room.viewerUrl}/files?name=prices.txt`, { data: "450 each" });
  const files = [(await upload.json()).id];
  await page.request.post(room.viewerUrl, { data: { author: "Buyer", content: "Our prices", files } });
  const saved = outsider.waitForEvent("download");
  await outsider.getByRole("link", { name: "prices.txt" }).click();
  expect(await text(await (await saved).createReadStream())).toBe("450 each");
  await outsider.goto(link);
  await expect(outsider.getByRole("heading", { name: "This invitation gives no seat" })).toBeVisible();
  await expect(outsider.getByRole("list", { name: "Ways back to your seat" })).toContainText("own link");
  await expectAccessibleAtBothWidths(outsider, "seat-invitation-used");
  await outsider.context().close();
});
