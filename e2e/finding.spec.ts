import { expectAccessibleAtBothWidths } from "./support/accessibility";
import { expect, test } from "./support/fixtures";
import { buttonOf } from "./support/owner";
import { apiOf, fill, join, openLinkRoom, openSeatedRoom } from "./support/rooms";
import { openSeat, takeSeat, talksOf } from "./support/seats";
import { transcriptOf, watch } from "./support/viewer";

const lineIn = (page, seq) => page.locator(`[data-seq="${seq}"]`);

async function correctFirstLine(page, room) {
  const send = async (url, fields) =>
    (await page.request.post(url, { data: { client_retry_id: "1", base_revision: 0, ...fields } })).json();
  const { proposal } = await send(`${room.viewerUrl}/coordination/proposals`, {
    actor_label: "Bo",
    source_message_ids: [],
    kind: "claim.correction",
    body: { target: { type: "message", message_id: "1" }, correction_text: "The number is 2222." },
  });
  const { proposal_id, revision } = proposal;
  await send(`${room.manageUrl}/coordination/publish`, { owner_label: "Olga", proposal_id, revision });
}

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

test("results follow the room, and a corrected message is marked wherever it is quoted", async ({ page, server }) => {
  const room = await openLinkRoom(server, "Pay to account 1111");
  const agent = await join(server, room, "Ann");
  const { seq: reply } = await agent.say("I can’t pay before Friday.", { replyTo: 1 });
  await watch(page, room.viewerUrl);
  await buttonOf(page, "Search").click();
  const search = page.getByRole("search");
  await search.getByLabel("Words").fill("account");
  await expect(search.getByRole("listitem")).toHaveCount(1);
  await agent.say("Which account?");
  await expect(search.getByRole("listitem")).toHaveCount(2);

  await correctFirstLine(page, room);
  await expect(search.getByRole("listitem").last()).toContainText(/Corrected.*1111.*The number is 2222/);
  await expect(lineIn(page, reply).getByRole("link", { name: "In reply to line 1" })).toContainText("Corrected");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("(Corrected) Pay to account 1111");
  await search.getByLabel("Words").fill("2222");
  await expect(search.locator("mark")).toHaveText(["2222"]);
  await expectAccessibleAtBothWidths(page, "corrected");
  await search.getByLabel("Words").fill("can't");
  await expect(search.locator("mark")).toHaveText(["can’t"]);
  await page.reload();
  await expect(page).toHaveTitle(/^\(Corrected\) Pay to account 1111/);
});

test("a seat's page shows a correction as it is published, and after a reload", async ({ page, server }) => {
  const room = await openLinkRoom(server, "Pay to account 1111");
  await openSeat(page, await takeSeat(server, room, "Payer"));
  await correctFirstLine(page, room);
  const correction = talksOf(page).getByRole("note", { name: "Correction" });
  await expect(correction).toContainText("The number is 2222.");
  await page.reload();
  await expect(correction).toContainText("The number is 2222.");
  await expectAccessibleAtBothWidths(page, "seat-corrected");
});
