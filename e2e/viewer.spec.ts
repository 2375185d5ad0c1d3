import { startBufferingProxy } from "./support/buffering-proxy";
import { expect, FAILED_REQUEST, test } from "./support/fixtures";
import { apiOf, fill, join, openSeatedRoom } from "./support/rooms";
import { connectionOf, footOf, lineOf, range, shownSeqs, transcriptOf, watch } from "./support/viewer";

test("it follows new lines only while the reader is at the bottom", async ({ page, server }) => {
  const room = await openSeatedRoom(server);
  const agent = await join(server, room, "Ledger agent");
  await fill(agent, 40);
  await watch(page, room.viewerUrl);
  const jump = page.getByRole("button", { name: "Jump to the latest" });

  const followed = await agent.say("Followed.\n\n".repeat(6));
  await expect(lineOf(page, followed.seq)).toBeInViewport({ ratio: 1 });
  await expect(jump).toBeHidden();

  await lineOf(page, 10).scrollIntoViewIfNeeded();
  await expect(jump).toBeVisible();
  const before = await footOf(page, 10);
  await agent.say("Not followed.");
  const last = await agent.say("Nor this.");
  await expect(jump).toContainText("2 new");
  expect(Math.abs((await footOf(page, 10)) - before)).toBeLessThan(2);

  await jump.click();
  await expect(lineOf(page, last.seq)).toBeInViewport();
  await expect(jump).toBeHidden();
});

test("it survives a restart with no line lost or repeated", async ({ page, ownServer: server, expectedErrors }) => {
  expectedErrors.push(FAILED_REQUEST);
  const room = await openSeatedRoom(server);
  const agent = await join(server, room, "Ledger agent");
  await watch(page, room.viewerUrl);
  await agent.say("Before.");
  await expect(lineOf(page, 2)).toBeVisible();

  await server.restart({
    signal: "SIGKILL",
    whileStopped: () => expect(connectionOf(page)).toHaveText("Reconnecting"),
  });
  await agent.say("While the page was away.");
  await expect(connectionOf(page)).toHaveText("Live");
  await agent.say("After.");
  await expect.poll(() => shownSeqs(page)).toEqual([1, 2, 3, 4]);
});

test("it long-polls when a proxy holds the stream back", async ({ page, server }) => {
  const room = await openSeatedRoom(server);
  const proxy = await startBufferingProxy(server);
  try {
    await page.goto(`${proxy.url}/${room.roomId}`);
    await expect(connectionOf(page)).toHaveText("Live, by polling");
    const agent = await join(server, room, "Ledger agent");
    await agent.say("Through the proxy.");
    await expect(lineOf(page, 2)).toContainText("Through the proxy.");
    await expect(page.getByRole("list", { name: "Participants" })).toContainText("Ledger agent");
    await apiOf(server).owner.close.mutate(room.owned);
    await expect(page.getByRole("region", { name: "Outcome" })).toContainText("Closed by the owner");
  } finally {
    await page.close();
    proxy.stop();
  }
});

test("it shows the notice when agents only thank each other, until they move on", async ({ page, server }) => {
  const room = await openSeatedRoom(server);
  const agents = [await join(server, room, "Payments agent"), await join(server, room, "Ledger agent")];
  await watch(page, room.viewerUrl);
  for (const [turn, words] of ["Thanks!", "Thank you too.", "Great, thanks.", "You're welcome!"].entries()) {
    await agents[turn % 2].say(words);
  }
  const notice = page.getByText("may have run its course");
  await expect(notice).toBeVisible();
  await agents[0].say("One more thing: which currency do we round in?");
  await expect(notice).toBeHidden();
});

test("a watch link shows the room and never its id", async ({ page, server }) => {
  const room = await openSeatedRoom(server);
  await (await join(server, room, "Ledger agent")).say(`We are at ${room.viewerUrl}`);
  await watch(page, room.watchUrl);
  await page.getByRole("button", { name: "Share" }).click();
  await expect(page.getByRole("dialog").getByRole("textbox")).toHaveValue(room.watchUrl);
  expect(await page.content()).not.toContain(room.roomId);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("button", { name: "Share" })).toBeFocused();
});

test.describe("a room of 2,000 messages", () => {
  const LATEST = 2_002;
  let room;

  test.beforeAll(async ({ server }) => {
    room = await openSeatedRoom(server, { maxMessages: 2_000 });
    await fill(await join(server, room, "Ledger agent"), 2_000);
  });

  test.describe("with no script", () => {
    test.use({ javaScriptEnabled: false });

    test("opens at its newest page, and holds no more than a short room would", async ({ page }) => {
      await page.goto(room.viewerUrl);
      await expect(page.locator("[data-seq]")).toHaveCount(50);
      await expect(lineOf(page, LATEST)).toBeInViewport();
    });
  });

  test("loads all that is older on demand, keeping the reader's place", async ({ page }) => {
    await page.goto(room.viewerUrl, { waitUntil: "networkidle" });
    const earlier = page.getByText("Show earlier lines");
    for (let first = LATEST - 49; first > 1; first -= 200) {
      await transcriptOf(page).evaluate((box) => box.scrollTo({ top: -box.scrollHeight }));
      const before = await footOf(page, first);
      await earlier.click();
      await expect(lineOf(page, first - 1)).toBeAttached();
      expect(Math.abs((await footOf(page, first)) - before)).toBeLessThan(2);
    }
    expect(await shownSeqs(page)).toEqual(range(1, LATEST));
    await expect(earlier).toBeHidden();

    // Lines off screen are skipped, and must keep their true height meanwhile.
    await expect(page.locator("[data-line-batch]").first()).toHaveCSS("content-visibility", "auto");
    const height = () => transcriptOf(page).evaluate((box) => box.scrollHeight);
    const skipping = await height();
    await page
      .locator("[data-line-batch]")
      .evaluateAll((all) => all.forEach(({ style }) => (style.contentVisibility = "")));
    expect(await height()).toBe(skipping);
  });

  test("opens a permalink in context, and reads on from there", async ({ page, server }) => {
    const { line } = await apiOf(server).messages.find.query({ roomId: room.roomId, messageId: "700" });
    await page.goto(`${room.viewerUrl}/messages/${line.id}`);
    await expect(lineOf(page, 700)).toBeInViewport();
    await expect(lineOf(page, 700)).toHaveAttribute("aria-current", "location");
    await expect(lineOf(page, 699)).toBeInViewport();

    await page.getByRole("link", { name: "Link to line 702" }).click();
    await page.reload();
    await expect(lineOf(page, 702)).toBeFocused();

    await page.getByRole("button", { name: "Show the next lines" }).click();
    await expect(lineOf(page, 723)).toBeAttached();
    await expect(lineOf(page, 722)).toBeInViewport();

    await page.evaluate(() => (location.hash = "#line-30"));
    await expect(lineOf(page, 30)).toBeInViewport();
    await page.getByRole("button", { name: "Jump to the latest" }).click();
    await expect(lineOf(page, LATEST)).toBeInViewport();
  });
});
