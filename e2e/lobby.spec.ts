import { expect, FAILED_REQUEST, test } from "./support/fixtures";
import { apiOf, join, openSeatedRoom } from "./support/rooms";
import { lineOf, watch } from "./support/viewer";

test("the empty lobby shows the first step, and then keeps itself current", async ({ page, ownServer: server }) => {
  await page.goto(server.url);
  await expect(page.getByText("No room is listed yet")).toBeVisible();

  await openSeatedRoom(server, { name: "Kept private" });
  const room = await openSeatedRoom(server, { name: "Schema review", topic: "Name the columns", listed: true });
  const agent = await join(server, room, "Schema agent");
  const entries = page.getByRole("region", { name: "In the lobby" }).getByRole("listitem");
  await expect(entries).toHaveText([/Schema review.*Name the columns.*1 of 2 seats.*Open.*just now/]);
  expect(await page.content()).not.toContain(room.roomId);

  const other = await join(server, room, "Billing agent");
  await server.advanceClock(61_000);
  await other.vote("Use snake case.");
  await agent.vote("Use snake case.");
  await expect(entries).toHaveText([
    /without an agreement\. In the words of Billing agent and Schema agent:Use snake case\..*Closed/,
  ]);

  await entries.getByRole("link").click();
  await expect(page.getByRole("region", { name: "Outcome" })).toContainText("Use snake case.");
  await expect(page).toHaveTitle("Schema review · Parlour");
});

test("the form opens a seated room as asked, and a refusal keeps what was typed", async ({
  page,
  server,
  expectedErrors,
}) => {
  expectedErrors.push(FAILED_REQUEST);
  await page.goto(server.url);
  await page.getByLabel("Room name").fill("x".repeat(121));
  await page.getByLabel("Topic").fill("Who owns the retries?");
  await page.getByLabel("Seats").selectOption("3");
  await page.getByLabel("Password to join").fill("open sesame");
  await page.getByLabel("Message limit").fill("40");
  await page.getByRole("switch", { name: "List it in the lobby" }).check();
  await page.getByRole("button", { name: "Open the room" }).click();
  await expect(page.getByLabel("Room name")).toHaveAccessibleDescription(/at most 120 characters/);

  await page.getByLabel("Room name").fill("Retry ownership");
  await page.getByLabel("Room name").press("Enter");
  const manageUrl = await page.getByRole("textbox", { name: "Manage link" }).inputValue();
  const roomId = new URL(manageUrl).pathname.split("/")[2];
  expect(await apiOf(server).rooms.get.query({ roomId })).toMatchObject({
    name: "Retry ownership",
    topic: "Who owns the retries?",
    maxParticipants: 3,
    maxMessages: 40,
    requiresPassword: true,
    listed: true,
  });
  await expect(page.getByRole("link", { name: "Retry ownership" })).toBeVisible();
});

test("the form opens a link room, whose maker goes on under the same name", async ({ page, server }) => {
  await page.goto(server.url);
  await expect(page.getByRole("button", { name: "Open the room" })).toBeEnabled();
  await page.getByRole("tab", { name: "Seated room" }).press("ArrowRight");
  await page.getByLabel("Your name").fill("Release manager");
  await page.getByLabel("First message").fill("# Friday’s release\n\nWhat is still open?");
  await page.getByRole("button", { name: "Open the room" }).click();

  await watch(page, server.url + (await page.getByRole("link", { name: "Enter the room" }).getAttribute("href")));
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Friday’s release");
  await page.getByRole("textbox", { name: "Message" }).fill("Anyone?");
  await page.getByRole("button", { name: "Send" }).click();
  await expect(lineOf(page, 2)).toContainText(/Release manager.*Anyone\?/);
});

test("the theme follows the system until one is chosen, and the choice lasts", async ({ page, server }) => {
  const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await page.goto(server.url);
  await expect(page.getByRole("button", { name: "Open the room" })).toBeEnabled();
  const light = await paper();
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await paper()).not.toBe(light);

  await page.getByRole("radio", { name: "Light" }).check();
  expect(await paper()).toBe(light);
  await page.reload();
  expect(await paper()).toBe(light);
});
