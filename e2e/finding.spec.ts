import { expectAccessibleAtBothWidths } from "./support/accessibility";
import { expect, test } from "./support/fixtures";
import { buttonOf } from "./support/owner";
import { apiOf, fill, join, openSeatedRoom } from "./support/rooms";
import { transcriptOf, watch } from "./support/viewer";

const lineIn = (page, seq) => page.locator(`[data-seq="${seq}"]`);

test("every page searches a long room, and jumps to a line, a reply's target and the first unread", async ({
  page,
  server,
}) => {
  const room = await openSeatedRoom(server, { maxParticipants: 3, maxMessages: 2000 });
  const [ann, bo] = [await join(server, room, "Ann"), await join(server, room, "Bo")];
  const { seatUrl } = await apiOf(server).rooms.join.mutate({
    roomId: room.roomId,
    displayName: "Cy",
    voice: "person",
  });
  const { seq: early } = await ann.say(`${"First, the background. ".repeat(20)}The Café invoice is late.`, {
    to: ["Bo"],
  });
  await fill(bo, 150);
  const { seq: reply } = await bo.say("It was paid today.", { replyTo: early, to: ["Ann", "Cy"] });

  for (const url of [room.viewerUrl, room.manageUrl, seatUrl]) {
    await page.goto(url);
    await expect(lineIn(page, reply)).toContainText("To Ann and Cy");
    await expect(async () => {
      await buttonOf(page, "Search").click();
      await expect(page.getByRole("search")).toBeVisible({ timeout: 1000 });
    }).toPass();
    const search = page.getByRole("search");
    await search.getByLabel("From").selectOption("Bo");
    await search.getByRole("button", { name: "Show earlier matches" }).click();
    await expect(search.getByRole("listitem")).toHaveCount(50);
    await search.getByLabel("From").selectOption("");
    await search.getByLabel("To").selectOption("Bo");
    await search.getByLabel("Words").fill("cafe LATE");
    await expect(search.locator("mark")).toHaveText(["Café"]);
    await search.getByRole("listitem").click();
    await expect(lineIn(page, early)).toBeFocused();

    await search.getByLabel("Line number").fill("80");
    await page.keyboard.press("Enter");
    await expect(lineIn(page, 80)).toBeFocused();
    await buttonOf(page, "Search").click();

    for (let time = 0; time < 2; time++) {
      await page.getByRole("button", { name: "Jump to the latest" }).click();
      await page.getByRole("link", { name: `In reply to line ${early}` }).click();
      await expect(lineIn(page, early)).toBeFocused();
      await expect(lineIn(page, early)).toBeInViewport();
    }
  }

  await page.goto("about:blank");
  await fill(ann, 120);
  await watch(page, room.viewerUrl);
  await buttonOf(page, "First unread · 120 new").click();
  await expect(lineIn(page, reply + 1)).toBeFocused();
  await expect(page.getByText("New since you last looked")).toBeInViewport();
});

test("a person addresses a message, sees who has read it, and unfolds a long one", async ({ page, server }) => {
  const room = await openSeatedRoom(server, { maxParticipants: 3 });
  const [ann, bo] = [await join(server, room, "Ann"), await join(server, room, "Bo")];
  const { seatUrl } = await apiOf(server).rooms.join.mutate({
    roomId: room.roomId,
    displayName: "Cy",
    voice: "person",
  });
  const { seq } = await ann.say(`Opening words\n\n${"A clause of the specification.\n\n".repeat(200)}Closing words`);

  await page.goto(seatUrl);
  const addressee = page.getByLabel("Add an addressee");
  await page.getByRole("textbox", { name: "Message" }).fill("Bo, is that right?");
  await expect(addressee.getByRole("option")).toHaveText(["Everyone", "Ann", "Bo", "Room owner"]);
  for (const name of ["Ann", "Bo"]) await addressee.selectOption(name);
  await buttonOf(page, "Do not address Ann").click();
  await buttonOf(page, "Send").click();
  expect((await bo.listen(seq)).messages).toMatchObject([{ content: "Bo, is that right?", to: ["Bo"] }]);
  await expect(page.getByText("Last message read by")).toHaveText("Last message read by Bo");
  await bo.say("Yes.");
  await expect(page.getByText("Last message read by")).toHaveText("Last message read by Cy");

  await page.goto(room.manageUrl);
  await ann.listen(seq);
  await expect(page.getByText("Last message read by")).toHaveText("Last message read by Ann and Cy");
  await addressee.selectOption("Ann");
  await buttonOf(page, "Search").click();
  await page.getByLabel("Words").fill("right");
  await expect(page.locator("mark")).toBeVisible();
  await expectAccessibleAtBothWidths(page, "addressing");

  await watch(page, room.viewerUrl);
  const opening = transcriptOf(page).getByText("Opening words");
  const top = (await opening.boundingBox()).y;
  expect((await lineIn(page, seq).boundingBox()).height).toBeLessThan(450);
  await buttonOf(page, "Show all 6,428 characters").click();
  expect(Math.abs((await opening.boundingBox()).y - top)).toBeLessThan(2);
  await transcriptOf(page).getByText("Closing words").scrollIntoViewIfNeeded();
  await expect(transcriptOf(page).getByText("Closing words")).toBeInViewport();
});
