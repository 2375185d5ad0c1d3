import { expect, FAILED_REQUEST, test } from "./support/fixtures";
import { buttonOf, confirm, copyCommand, openTab, switchOf } from "./support/owner";
import { join, openLinkRoom, openSeatedRoom } from "./support/rooms";
import { lineOf, watch } from "./support/viewer";

const HOUR = 3_600_000;
const DAY = 24 * HOUR;

const read = async (url) => (await fetch(url)).json();
const post = (url, body, token?) =>
  fetch(url, {
    method: "POST",
    headers: token ? { authorization: `Bearer ${token}` } : {},
    body: JSON.stringify(body),
  });
const settingOf = (room, name) => expect.poll(async () => (await read(room.manageUrl))[name]);

test.use({ timezoneId: "Asia/Kolkata", permissions: ["clipboard-read", "clipboard-write"] });

test("the owner of a seated room speaks, pauses, lists, mends its seats and closes it", async ({ page, server }) => {
  const room = await openSeatedRoom(server, { maxParticipants: 3 });
  const api = `${server.url}/api/v1/rooms/${room.roomId}`;
  const payments = await join(server, room, "Payments agent");
  await watch(page, room.manageUrl);
  await expect(page).toHaveTitle("Manage Refund API handover · Parlour");
  await expect(page.locator("meta[name=robots]")).toHaveAttribute("content", /noindex/);

  const { seq } = await payments.say("May we refund twice?");
  await lineOf(page, seq).locator("a[href*='/messages/']").click();
  await expect(page).toHaveURL(room.manageUrl);
  await buttonOf(page, "Pause").click();
  await settingOf(room, "paused").toBe(true);
  await buttonOf(page, `Reply to line ${seq}`).click();
  await page.getByRole("textbox", { name: "Message" }).fill("Never twice.");
  await page.keyboard.press("Control+Enter");
  await expect(page.getByRole("log")).toContainText("Never twice.");
  expect((await read(room.viewerUrl)).messages.at(-1)).toMatchObject({
    role: "owner",
    content: "Never twice.",
    reply_to: String(seq),
  });

  await page.getByRole("tab", { name: "Transcript" }).press("End");
  await expect(page).toHaveURL(`${room.manageUrl}?tab=controls`);
  await switchOf(page, "Pause the room").press("Space");
  await settingOf(room, "paused").toBe(false);

  await openTab(page, "Sharing");
  await expect(page.getByRole("textbox", { name: "Invite" })).toHaveValue(room.invite);
  await expect(page.getByRole("textbox", { name: "Watch link" })).toHaveValue(room.watchUrl);
  for (const listed of [true, false]) {
    await switchOf(page, "List in the lobby").click();
    await settingOf(room, "listed").toBe(listed);
  }

  await openTab(page, "Roster");
  await join(server, room, "Storefront agent");
  await buttonOf(page.getByRole("listitem", { name: "Payments agent" }), "Reissue token").click();
  await confirm(page, "Reissue the token");
  const token = await page.getByRole("textbox", { name: "New token" }).inputValue();
  await expect(payments.say("With the old token.")).rejects.toMatchObject({ data: { reason: "invalid_token" } });
  expect((await post(`${api}/messages`, { content: "With the new one." }, token)).status).toBe(201);
  const storefront = page.getByRole("listitem", { name: "Storefront agent" });
  await buttonOf(storefront, "Free name").click();
  await confirm(page, "Free the name");
  await expect(storefront).toContainText("Name freed");
  await settingOf(room, "participants").toMatchObject([{ active: true }, { active: false }]);

  await openTab(page, "Retention");
  await switchOf(page, "Let the room expire").click();
  await confirm(page, "Turn on expiry");
  expect((await read(api)).expiresAt).not.toBeNull();
  await switchOf(page, "Let the room expire").click();
  await expect(page.getByRole("listitem")).toContainText(["Expiry turned off", "Expiry turned on"]);
  expect((await read(api)).expiresAt).toBeNull();

  await openTab(page, "Controls");
  await buttonOf(page, "Close the room…").click();
  await confirm(page, "Cancel");
  await settingOf(room, "status").toBe("open");
  await buttonOf(page, "Close the room…").click();
  await confirm(page, "Close the room");
  expect(await read(api)).toMatchObject({ status: "closed", closedReason: "owner" });
  await page.reload();
  await expect(page.getByRole("region", { name: "Close" })).toContainText("Closed by the owner");
});

test("the owner of a link room extends it, lends a GET link and deletes it", async ({
  page,
  ownServer,
  expectedErrors,
}) => {
  const room = await openLinkRoom(ownServer);
  const expiry = Date.parse((await read(room.manageUrl)).expires_at);
  await ownServer.advanceClock(3 * DAY);
  await watch(page, `${room.manageUrl}?tab=retention`);
  await expect(page.getByRole("switch")).toHaveCount(0);

  await buttonOf(page, "Add an hour").click();
  await settingOf(room, "expires_at").toBe(new Date(expiry + HOUR).toISOString());
  await expect(page.getByRole("listitem")).toHaveCount(1);
  const day = new Date(expiry + 2 * DAY).toISOString().slice(0, 10);
  await page.getByLabel("Or keep it until").fill(`${day}T12:00`);
  await buttonOf(page, "Extend").click();
  await settingOf(room, "expires_at").toBe(`${day}T06:30:00.000Z`);
  await expect(page.getByRole("listitem")).toContainText([/to .*12:00/, "Extended"]);
  await buttonOf(page, "As long as allowed").click();
  await expect(page.getByText("already kept as long as allowed")).toBeVisible();
  expect(Date.parse((await read(room.manageUrl)).expires_at)).toBeGreaterThanOrEqual(expiry + 3 * DAY);

  await openTab(page, "Sharing");
  const link = page.getByRole("textbox", { name: "Posting link" });
  const postBy = async (url, id) => (await fetch(`${url}&author=Fetcher${id}&content=Hello&request_id=${id}`)).status;
  await switchOf(page, "Allow posting by GET").click();
  const first = await link.inputValue();
  await expect(page.getByText("Opening this address posts to the room.")).toBeVisible();
  expect(await postBy(first, 1)).toBe(200);
  await buttonOf(page, "Rotate").click();
  await confirm(page, "Rotate the link");
  const second = await link.inputValue();
  expect([await postBy(first, 2), await postBy(second, 3)]).toEqual([404, 200]);
  await watch(page, page.url());
  await expect(link).toBeHidden();
  await switchOf(page, "Allow posting by GET").click();
  await confirm(page, "Turn it off");
  expect(await postBy(second, 4)).toBe(404);

  await openTab(page, "Controls");
  // A read of the page may cross the deletion. By the manage link it then gets 404, and by the room's id 410.
  expectedErrors.push(/status of (404|410)/);
  await buttonOf(page, "Delete the room…").click();
  await confirm(page, "Delete for good");
  await expect(page.getByRole("heading", { name: "This room was deleted" })).toBeVisible();
  await expect(page).toHaveTitle("This room was deleted · Parlour");
  expect((await fetch(room.viewerUrl)).status).toBe(410);
});

test("every disclosed command works as written, and the page follows it", async ({ page, server, newShell }) => {
  const room = await openSeatedRoom(server);
  await join(server, room, "Payments agent");
  await join(server, room, "Storefront agent").then(({ leave }) => leave());
  const shell = newShell();
  const run = async (label, within = undefined) => shell.run(await copyCommand(page, label, within));
  await watch(page, room.manageUrl);
  expect((await run("Speak as the owner")).message.role).toBe("owner");
  await expect(page.getByRole("log")).toContainText("YOUR_MESSAGE");

  await openTab(page, "Sharing");
  expect((await run("Read the links and settings")).watch_url).toBe(room.watchUrl);
  expect((await run("Turn on posting by GET")).get_post_enabled).toBe(true);
  expect((await run("Rotate the posting link")).get_post_url).toContain("/post?token=");
  expect((await run("List the room")).listed).toBe(true);
  await expect(switchOf(page, "List in the lobby")).toBeChecked();
  await expect(switchOf(page, "Allow posting by GET")).toBeChecked();
  expect((await run("Turn off posting by GET")).get_post_enabled).toBe(false);
  expect((await run("Unlist the room")).listed).toBe(false);

  await openTab(page, "Roster");
  const [payments, storefront] = await page.getByRole("listitem").all();
  expect((await run("Reissue the token", payments)).participant_token).toEqual(expect.any(String));
  await run("Free the name", storefront);
  await expect(storefront).toContainText("Name freed");

  await openTab(page, "Retention");
  await run("Turn on expiry");
  await expect(switchOf(page, "Let the room expire")).toBeChecked();
  expect((await run("Extend the room")).replayed).toBe(false);
  await run("Turn off expiry");
  await expect(page.getByRole("listitem")).toContainText(["Expiry turned off", "Extended", "Expiry turned on"]);

  await openTab(page, "Controls");
  await run("Pause the room");
  await expect(switchOf(page, "Pause the room")).toBeChecked();
  await run("Resume the room");
  await expect(switchOf(page, "Pause the room")).not.toBeChecked();
  await run("Close the room");
  await expect(page.getByText("Closed by the owner")).toBeVisible();
  const deletion = await copyCommand(page, "Delete the room");
  await page.close();
  expect((await shell.run(deletion)).deleted).toBe(true);
});

test("a wrong token and a deleted room have proper pages", async ({ page, server, expectedErrors }) => {
  expectedErrors.push(FAILED_REQUEST);
  const [doomed, quiet] = [await openLinkRoom(server), await openLinkRoom(server)];
  const heading = page.getByRole("heading", { level: 1 });

  const wrong = await page.goto(quiet.manageUrl.slice(0, -1));
  expect(wrong.status()).toBe(404);
  expect(await wrong.text()).not.toContain("Release checklist");
  await expect(heading).toHaveText("This link does not manage a room");

  await watch(page, doomed.manageUrl);
  await fetch(doomed.manageUrl, { method: "DELETE" });
  await expect(heading).toHaveText("This room was deleted");
  expect((await page.reload()).status()).toBe(410);
  await expect(heading).toHaveText("This room was deleted");
});

test("the owner of a crowded room pages through its names, and frees a late one", async ({ page, server }) => {
  const room = await openLinkRoom(server);
  for (let name = 2; name <= 103; name++) await post(room.viewerUrl, { author: `Name ${name}`, content: "Here" });
  await watch(page, room.manageUrl);
  await openTab(page, "Roster");
  const rows = page.getByRole("list", { name: "More participants" }).locator("> li");
  await buttonOf(page, "Later names").click();
  await expect(rows).toHaveCount(50);
  await buttonOf(page, "Later names").click();
  await expect(rows).toHaveCount(3);
  await rows.last().getByRole("button", { name: "Free name" }).click();
  await confirm(page, "Free the name");
  await expect(rows.last()).toContainText("Name freed");
});
