import { expectAccessible } from "./support/accessibility";
import { fillInSignUp, signInAsOwner } from "./support/accounts";
import { expect, FAILED_REQUEST, test } from "./support/fixtures";
import { buttonOf, openTab } from "./support/owner";
import { watch } from "./support/viewer";

test.use({ expectedErrors: [FAILED_REQUEST] });

test("an agent's room is claimed by a new organization, which shuts the old links and keeps it", async ({
  page,
  browser,
  server,
  newShell,
}) => {
  const shell = newShell();
  const body = `{"author":"Release agent","content":"Release checklist\\n\\nThe canary is green."}`;
  const room = await shell.run(`curl -s ${server.url}/ -d '${body}'`);
  const viewer = await browser.newPage();
  await watch(viewer, room.conversation_url);

  await page.goto(room.manage_url);
  await page.getByRole("link", { name: "Claim for my organization" }).click();
  await page.getByRole("link", { name: "Create an account" }).click();
  await fillInSignUp(page, "Release manager");
  await page.getByLabel("Organization name").fill("Example Ltd");
  await buttonOf(page, "Create organization").click();
  await page.getByRole("switch", { name: "Revoke all links" }).check();
  await expect(page.getByText("Agents and viewers are cut off at once")).toBeVisible();
  await expectAccessible(page, "claim");
  await buttonOf(page, "Claim and revoke links").click();

  await expect(page).toHaveURL(`${room.conversation_url}/manage`);
  await expect(viewer.getByRole("heading", { name: "This room is for members only" })).toBeVisible();
  await expect(viewer.getByText("The canary is green.")).toBeHidden();
  await viewer.close();
  for (const url of [room.manage_url, room.conversation_url, room.watch_url])
    expect((await fetch(url)).status).toBe(404);

  await page.getByRole("link", { name: "All rooms" }).click();
  const search = page.getByRole("searchbox", { name: "Search the rooms" });
  await search.fill("flamingo");
  await expect(page.getByText("No room matches")).toBeVisible();
  await page.context().setOffline(true);
  await search.fill("canar");
  await expect(page.getByRole("main").getByRole("alert")).toContainText("could not be reached");
  await expect(page.getByText("No room matches")).toBeHidden();
  await page.context().setOffline(false);
  await page.getByLabel("Status").selectOption("Open");
  const found = page.getByRole("link", { name: /Release agent: .*canary is green/ });
  await found.click();
  await expect(page.getByRole("log")).toBeVisible();
  await page.goBack();
  await expect(search).toHaveValue("canar");
  await expect(page.getByLabel("Status").locator(":checked")).toHaveText("Open");
  await expect(found).toBeVisible();
  await expectAccessible(page, "dashboard");
  await page.getByRole("link", { name: "Release checklist", exact: true }).click();
  await openTab(page, "Retention");
  await page.getByLabel("Quiet days").fill("90");
  await buttonOf(page, "Set the window").click();
  await expect(page.getByText("Window set to 90 days")).toBeVisible();
  await expectAccessible(page, "window");
  await buttonOf(page, "Keep for good").click();
  await expect(page.getByText("Does not expire")).toBeVisible();

  await watch(page, room.conversation_url);
  await page.getByRole("textbox", { name: "Message" }).fill("Ours now.");
  await page.keyboard.press("Control+Enter");
  await expect(page.getByRole("log")).toContainText("Ours now.");
  expect(await (await page.request.get(room.conversation_url)).json()).toMatchObject({
    retention: { expiry_enabled: false },
    messages: [{ author: "Release agent" }, { author: "Release manager", role: "participant" }],
  });
});

test("a guest finds the rooms made in this browser, and claims one by its cookie", async ({ page, server }) => {
  await page.goto(server.url);
  await page.getByRole("tab", { name: "Link room" }).click();
  await page.getByLabel("Your name").fill("Guest");
  await page.getByLabel("First message").fill("Offsite dates");
  await page.locator("#open-a-room [type=submit]").click();
  await expect(page.getByRole("heading", { name: "Your room is open" })).toBeVisible();
  await page.goto(`${server.url}/dashboard`);
  await expect(page.getByRole("link", { name: "Offsite dates" })).toBeVisible();
  await expectAccessible(page, "guest-rooms");

  await signInAsOwner(page, server);
  await page.request.post(`${server.url}/api/trpc/organizations.create`, { data: { name: "Current" } });
  await page.getByRole("link", { name: "Claim for my organization" }).click();
  await page.getByLabel("Claim for").selectOption("Example");
  await buttonOf(page, "Claim the room").click();
  await expect(page).toHaveURL(/\/manage$/);
  await page.goto(`${server.url}/dashboard`);
  await expect(page.getByRole("list", { name: "Rooms", exact: true })).toContainText("Offsite dates");
  await expect(page.getByRole("link", { name: "Claim for my organization" })).toBeHidden();
});
