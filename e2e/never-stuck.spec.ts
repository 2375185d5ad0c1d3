import { organization } from "../server/testing/accounts";
import { newApp, newSide } from "../server/testing/hosted";
import { del, ok, post, times } from "../server/testing/http";
import { startScriptedModel } from "../server/testing/scripted-model";
import { startServer } from "../server/testing/server";
import { deal } from "../server/testing/signers";
import { expectAccessibleAtBothWidths } from "./support/accessibility";
import { expect, FAILED_REQUEST, test } from "./support/fixtures";
import { buttonOf, confirm, openTab } from "./support/owner";
import { apiOf, openLinkRoom, openSeatedRoom } from "./support/rooms";
import { loseAnswerTo } from "./support/seats";
import { lineOf, transcriptOf, watch } from "./support/viewer";

test.use({ expectedErrors: [FAILED_REQUEST], viewport: { width: 1440, height: 900 } });

let model, hosting;
test.beforeAll(async () => {
  model = await startScriptedModel();
  hosting = await startServer({ env: { ...model.env, SIGNUP: "open" } });
});
test.afterAll(async () => {
  await hosting.stop();
  model.stop();
});

async function openApp(page, server) {
  const team = await organization(server);
  const [, value] = /parlour_session=([^;]+)/.exec(team.owner.cookie());
  await page.context().addCookies([{ name: "parlour_session", value, url: server.url }]);
  const app = await newApp(server, team);
  await page.goto(`${server.url}/dashboard/apps/${app.appId}`);
  await expect(buttonOf(page, "Open the room")).toBeEnabled();
  const visit = (name) =>
    page.getByRole("navigation", { name: "App", exact: true }).getByRole("link", { name }).click();
  return { app, visit };
}

const failureIn = (page) => page.getByRole("main").getByRole("alert");

test("an app's pages replace nothing unseen, and lose neither input nor a new key", async ({ page }) => {
  test.slow();
  const { app, visit } = await openApp(page, hosting);
  const keyOfExample = await page.getByLabel("Template").first().inputValue();
  const template = (instructions) => ok(app.post("/agents", { key: keyOfExample, name: "Mine", instructions }));
  const instructions = async () => (await ok(app.get(`/agents/${keyOfExample}`))).instructions;
  await template("Edited elsewhere.");
  await page.getByLabel("Goal").fill("A goal of my own");
  await buttonOf(page, "Open the room").click();
  await expect(page.getByRole("status", { name: "Status" })).toBeVisible();
  expect(await instructions()).toBe("Edited elsewhere.");
  await page.goBack();
  await expect(page.getByLabel("Goal")).toHaveValue("A goal of my own");
  await expect(page.getByRole("link", { name: "A goal of my own" })).toBeVisible();

  await visit("Templates");
  await buttonOf(page.getByRole("listitem", { name: "Mine" }), "Edit").click();
  await page.getByLabel("Instructions").fill("Edited here.");
  await template("Edited again.");
  await buttonOf(page, "Save template").click();
  await expect(failureIn(page)).toContainText("has been changed since you opened it");
  expect(await instructions()).toBe("Edited again.");
  await buttonOf(page, "Close").click();
  await expect(page.getByLabel("Instructions")).toHaveValue("Edited here.");
  page.once("dialog", (question) => question.accept());
  await buttonOf(page, "Close").click();

  await visit("Keys");
  await page.getByLabel("Key name").fill("Production");
  await loseAnswerTo(page, "apps.keys.create");
  await buttonOf(page, "Create key").click();
  await expect(failureIn(page)).toBeVisible();
  await buttonOf(page, "Create key").click();
  const key = await page.getByLabel("App key", { exact: true }).inputValue();
  await expect(page.getByRole("listitem", { name: "Production" })).toHaveCount(1);

  await visit("App settings");
  await page.getByRole("radio", { name: "OpenAI-compatible" }).check();
  await page.getByLabel("Model name").fill("half typed");
  await page.getByRole("radio", { name: "Anthropic" }).check();
  await page.getByRole("radio", { name: "OpenAI-compatible" }).check();
  await page.getByLabel("App name").fill("Renamed");
  await buttonOf(page, "Save").click();
  await expect(page.getByText("App Renamed")).toBeVisible();
  await visit("Keys");
  await expect(page.getByLabel("Model name")).toHaveValue("half typed");
  page.once("dialog", (question) => question.accept());
  await visit("Keys");
  await expect(page.getByLabel("App key", { exact: true })).toHaveValue(key);

  await page.context().clearCookies();
  await page.getByLabel("Key name").fill("Too late");
  await buttonOf(page, "Create key").click();
  await expect(failureIn(page).first()).toContainText("You are signed out.");
  await expect(failureIn(page).first().getByRole("link", { name: "Sign in" })).toBeVisible();
});

test("the lobby keeps both forms' input, opens one room however often it is tried, and remembers it", async ({
  page,
  server,
}) => {
  await page.goto(server.url);
  await page.getByLabel("Room name").fill("Half a name");
  await page.getByLabel("Password to join").fill("open sesame");
  await openTab(page, "Link room");
  await page.getByLabel("Your name").fill("Ana");
  await page.getByLabel("First message").fill("**Only** once");
  await page.getByRole("switch", { name: "List it in the lobby" }).check();
  await loseAnswerTo(page, "rooms.createLink");
  await buttonOf(page, "Open the room").click();
  await expect(failureIn(page)).toContainText("could not be reached");
  await openTab(page, "Seated room");
  await expect(page.getByLabel("Room name")).toHaveValue("Half a name");
  await expect(page.getByLabel("Password to join")).toHaveValue("open sesame");
  await openTab(page, "Link room");
  await buttonOf(page, "Open the room").click();
  const manageUrl = await page.getByRole("textbox", { name: "Manage link" }).inputValue();
  const { rooms } = await apiOf(server).rooms.list.query({});
  expect(rooms.filter(({ name }) => name.includes("Only"))).toHaveLength(1);
  await buttonOf(page, "Open another").click();
  await expect(page.getByLabel("First message")).toHaveValue("");

  await page.reload();
  const kept = page.getByRole("region", { name: "Rooms you opened" });
  await expect(kept.getByRole("heading", { level: 3 })).toHaveText("Only once");
  await expect(kept.getByRole("link", { name: "Manage" })).toHaveAttribute("href", manageUrl);
  await expectAccessibleAtBothWidths(page, "lobby-kept");
  await buttonOf(kept, "Forget it").click();
  await confirm(page, "Forget the room");
  await expect(kept).toBeHidden();
});

test("a send that hangs gives the composer back, and a read while offline says so", async ({ page, server }) => {
  const room = await openLinkRoom(server);
  await page.addInitScript(() => {
    // The test ends the page's patience when it likes.
    const timeout = AbortSignal.timeout.bind(AbortSignal);
    AbortSignal.timeout = (ms) => {
      const ending = new AbortController();
      addEventListener("impatient", () => ending.abort());
      return AbortSignal.any([timeout(ms), ending.signal]);
    };
  });
  await watch(page, room.viewerUrl);
  await page.route("**/messages.post*", (route) => route.fetch(), { times: 1 });
  const box = page.getByRole("textbox", { name: "Message" });
  await page.getByLabel("Your name").fill("Ana");
  await box.fill("Anyone?");
  await buttonOf(page, "Send").click();
  await expect(lineOf(page, 2)).toBeVisible();
  await page.evaluate(() => dispatchEvent(new Event("impatient")));
  await expect(failureIn(page)).toContainText("did not answer in time");
  await expect(box).toBeEditable();
  await buttonOf(page, "Send").click();
  await expect(box).toHaveValue("");
  expect((await apiOf(server).rooms.get.query({ roomId: room.roomId })).messageCount).toBe(2);

  await page.context().setOffline(true);
  await buttonOf(page, "Share").click();
  await expect(failureIn(page)).toContainText("You are offline");
  await page.context().setOffline(false);
  await expect(page.getByRole("textbox", { name: "Watch link" })).toBeVisible();
});

test("a room's pages stay true as it is sealed, loses a participant, closes and is deleted", async ({
  page,
  context,
  server,
}) => {
  const { room, seller, buyer } = await deal(server, { maxParticipants: 4 });
  await watch(page, room.url);
  await buttonOf(page, "Share").click();
  await expect(page.getByRole("textbox", { name: "Invite" })).toBeVisible();
  const [leaver] = [await room.join("Leaver"), await room.join("Intruder")];
  await expect(page.getByText("The room is sealed")).toBeVisible();
  await expect(page.getByRole("textbox", { name: "Invite" })).toBeHidden();
  await page.keyboard.press("Escape");

  await ok(leaver.leave());
  for (const name of ["Leaver", "Intruder"]) await ok(del(`${room.manageUrl}/participants/${name}`));
  const roster = page.getByRole("list", { name: "Participants" }).getByRole("listitem");
  await expect(roster).toContainText([/Leaver.*Left/, /Intruder.*Removed/]);

  await server.advanceClock(61_000);
  await ok(
    post(`${room.api}/close`, { summary: "**Monday**\nat noon", reason: "*Done*\nhere" }, { token: seller.token }),
  );
  await expect(transcriptOf(page)).toContainText('Summary: "Monday at noon" Reason: "Done here"');
  await expect(transcriptOf(page)).not.toContainText(/\*|\\n/);

  await ok(post(`${room.manageUrl}/close`));
  await expect(page.getByRole("region", { name: "Outcome" })).toBeVisible();
  const seat = await context.newPage();
  await seat.goto(buyer.person.seatUrl);
  await seat.waitForResponse("**/screen.follow*");
  await ok(del(room.manageUrl));
  await expect(page.getByRole("heading", { name: "This room was deleted" })).toBeVisible();
  await expect(seat.getByRole("heading", { name: /was deleted|opens no seat/ })).toBeVisible();
});

test("the lobby and an app's rooms go on past twenty", async ({ page }) => {
  const server = hosting;
  await openSeatedRoom(server, { name: "The oldest", listed: true });
  await times(20, () => openSeatedRoom(server, { listed: true }));
  await page.goto(server.url);
  await expect(buttonOf(page, "Open the room")).toBeEnabled();
  await buttonOf(page, "Show more rooms").click();
  await expect(page.getByRole("region", { name: "In the lobby" }).getByRole("listitem")).toHaveCount(21);
  await watch(page, await page.getByRole("link", { name: "The oldest" }).evaluate(({ href }) => href));

  const { app } = await openApp(page, server);
  for (let number = 1; number <= 21; number++)
    await ok(app.post("/rooms", { goal: `Goal ${number}.`, sides: [newSide("buyer"), newSide("seller")] }));
  await page.reload();
  await expect(buttonOf(page, "Open the room")).toBeEnabled();
  await buttonOf(page, "Show more rooms").click();
  await expect(page.getByRole("link", { name: "Goal 1." })).toBeVisible();
  await expect(buttonOf(page, "Show more rooms")).toBeHidden();
});
