import { expectAccessibleAtBothWidths } from "./support/accessibility";
import { barOf, cardWith, edgesOf, highlighted, select, textOf } from "./support/comments";
import { expect, test } from "./support/fixtures";
import { buttonOf } from "./support/owner";
import { openSeatedRoom } from "./support/rooms";
import { openSeat, partOf, takeSeat, talksOf } from "./support/seats";
import { transcriptOf, watch } from "./support/viewer";

const SERVICES = `# Services agreement

1. **Fees**
   1.1 The Customer pays within **thirty days** of each invoice.
   1.2 Late sums bear interest after thirty days.
2. **Liability**
   2.1 The Supplier’s liability is unlimited.

| Service | Price |
|---|--:|
| Hosting | 900 |
| Support | 400 |

Either party may end this agreement in writing.`;

test.describe.configure({ timeout: 180_000 });
test.use({ viewport: { width: 1440, height: 900 } });

async function twoParties(server, text) {
  const room = await openSeatedRoom(server, { name: "Services for Northwind" });
  const [supplier, buyer] = [await takeSeat(server, room, "Supplier"), await takeSeat(server, room, "Buyer")];
  await supplier.write(0, { text });
  const send = async (seat, batch) => (await seat.api.comments.send.mutate({ roomId: room.roomId, ...batch })).comments;
  return { room, supplier, buyer, send };
}

test("a person comments on words and suggests others, and loses nothing to a new version", async ({ page, server }) => {
  const { supplier, buyer, send, room } = await twoParties(server, SERVICES);
  const comments = async () => (await supplier.api.comments.list.query({ roomId: room.roomId })).comments;
  await openSeat(page, buyer);
  const menu = partOf(page, "Selected words");

  await test.step("a selection that begins inside bold type leaves no mark behind", async () => {
    await expect(barOf(page)).toBeVisible();
    await select(page, "days", "of each");
    await buttonOf(menu, "Suggest").click();
    await expect(page.getByLabel("Your words")).toHaveValue("days of each");
    await buttonOf(page, "Send the suggestion").click();
    await expect(page.getByRole("form", { name: "New suggestion" })).toContainText("must differ");
    await page.getByLabel("Your words").fill("of each correct");
    await page.getByLabel("Why").fill("We check invoices first.");
    await supplier.write(1, { text: `Draft for review.\n\n${SERVICES}` });
    await expect(page.getByText("Version 2 has arrived.")).toBeVisible();
    await expectAccessibleAtBothWidths(page, "suggesting");
    await buttonOf(page, "Send the suggestion").click();
    await expect(cardWith(page, "We check invoices").getByRole("insertion")).toHaveText(/correct/);
    await send(supplier, { actions: [{ id: (await comments())[0].id, action: "accept" }] });
    expect((await supplier.document()).text).toContain("pays within **thirty** of each correct invoice.");
    await expect(cardWith(page, "We check invoices")).toContainText("Accepted in version 3 by Supplier");
  });

  await test.step("the keyboard alone reaches the second of two equal words", async () => {
    await buttonOf(page, "Add a comment").press("Enter");
    await page.keyboard.type("THIRTY");
    await page.getByRole("dialog").getByRole("button", { name: /^1\.2/ }).press("Enter");
    await expect(buttonOf(menu, "Comment")).toBeFocused();
    await page.keyboard.press("Enter");
    await expect(page.getByLabel("Your comment")).toBeFocused();
    await page.keyboard.type("At **what** rate?");
    await page.keyboard.press("Control+Enter");
    await expect(cardWith(page, "At **what** rate?")).toBeFocused();
    const start = (await supplier.document()).text.lastIndexOf("thirty");
    expect((await comments())[1]).toMatchObject({ clause: "1.2", place: { start, end: start + 6 } });
    expect(await highlighted(page)).toEqual(["thirty"]);
  });

  const question = cardWith(page, "rate?");
  await test.step("a comment stands beside its clause, and under it on a phone, where it is not copied", async () => {
    const [[x, y], beside] = [(await edgesOf(page, "after thirty days.")).right, await question.boundingBox()];
    expect([beside.x > x, Math.abs(beside.y - y) < 30]).toEqual([true, true]);
    await page.setViewportSize({ width: 375, height: 800 });
    await send(supplier, { version: 3, comments: [{ quote: "900", text: "This is for a month." }] });
    await expect(textOf(page)).toHaveText(
      /after thirty days\.Buyer comments.*Liability.*900Supplier comments.*Support/s,
    );
    await select(page, "Late sums", "Liability");
    expect(await page.evaluate(() => getSelection().toString())).toMatch(/^Late.* days\.\s+2\.\s+Liability$/);
  });

  await test.step("a reply that is being typed outlasts a version that removes its words", async () => {
    await buttonOf(question, "Reply").click();
    await expect(page.getByLabel("Your reply")).toBeFocused();
    await page.keyboard.type("We need");
    await supplier.write(3, { text: SERVICES.replace("after thirty days", "at once") });
    await expect(question).toContainText("Outdated");
    await page.keyboard.type(" a figure.");
    await expect(page.getByLabel("Your reply")).toHaveValue("We need a figure.");
    await buttonOf(question, "Send the reply").click();
    await expect(partOf(question, "Reply by Buyer")).toContainText("We need a figure.");
    await buttonOf(question, "Resolve").click();
    await buttonOf(question, "Put this comment away").click();
    await expect(question).toBeHidden();
    await barOf(page)
      .getByRole("button", { name: /^Comments/ })
      .click();
    await page.getByRole("tab", { name: "Settled · 2" }).click();
    await page
      .getByRole("dialog")
      .getByRole("button", { name: /rate\?/ })
      .click();
    await expect(question).toContainText("Resolved by Buyer");
  });
});

test("a long contract is stepped through, and approved once its open points are seen", async ({ page, server }) => {
  const filler = "Each party acts in good faith, and tells the other of anything that may delay the work. ".repeat(4);
  const more = Array.from({ length: 20 }, (_, index) => `## ${index + 3}. Duty ${index + 3}\n\n${filler}`);
  const { room, supplier, buyer, send } = await twoParties(server, [SERVICES, ...more].join("\n\n"));
  await openSeat(page, supplier);
  const bar = barOf(page);
  await send(buyer, {
    version: 1,
    comments: [
      { quote: "unlimited", replacement: "capped at the fees", text: "Our first choice." },
      { quote: "is unlimited", replacement: "is capped at twice the fees", text: "Our second choice." },
      { quote: "400", replacement: "350", text: "As quoted." },
      { quote: "Duty 20", text: "Who pays for delays?" },
    ],
  });

  await test.step("one alternative and another suggestion become one version", async () => {
    await expect(talksOf(page)).toContainText("Buyer made 3 suggestions and 1 comment.");
    await expect(talksOf(page)).not.toContainText("As quoted");
    await expect(cardWith(page, "first choice")).toContainText(/Alternative \d of 2/);
    for (const words of ["first choice", "second choice", "As quoted"])
      await cardWith(page, words).getByRole("checkbox").check();
    await expect(cardWith(page, "first choice").getByRole("checkbox")).not.toBeChecked();
    await expectAccessibleAtBothWidths(page, "suggestions");
    await buttonOf(page, "Accept 2 suggestions as one version").click();
    await expect(cardWith(page, "first choice")).toBeHidden();
    expect(await buyer.document()).toMatchObject({ version: 2, text: expect.stringMatching(/twice the fees.*350/s) });
  });

  await test.step("the bar leads to a clause, a change, a comment and Approve", async () => {
    await buttonOf(bar, "Outline").click();
    await page.getByRole("dialog").getByRole("button", { name: "12 Duty 12" }).click();
    await expect(textOf(page).getByText("12. Duty 12")).toBeInViewport();
    await buttonOf(bar, "Next comment").click();
    await expect(cardWith(page, "delays?")).toBeInViewport();
    await buttonOf(bar, "Changes").click();
    await expect(bar).toContainText("2 changes");
    await buttonOf(bar, "Previous change").click();
    await expect(page.locator("[data-change][aria-current]")).toHaveText("400350");
    await buttonOf(bar, "Changes").click();
    await buttonOf(bar, "Go to Approve").click();
    await expect(buttonOf(page, "Approve version 2")).toBeInViewport();
  });

  await test.step("each new open point has to be confirmed", async () => {
    const [points, approve] = [partOf(page, "Open points"), buttonOf(page, "Approve version 2")];
    await expect(approve).toBeDisabled();
    await points.getByLabel("I have seen this open point").check();
    await expect(approve).toBeEnabled();
    await send(buyer, { version: 2, comments: [{ quote: "in writing", text: "Does e-mail count?" }] });
    await expect(points).toContainText("2 open points, 1 new since you confirmed");
    await expect(approve).toBeDisabled();
    await points.getByLabel("I have seen these open points").check();
    await approve.click();
    await expect(buttonOf(page, "Withdraw my approval")).toBeVisible();
  });

  await test.step("a watcher and the owner go from a line to its comment, and can only read it", async () => {
    await page.setViewportSize({ width: 375, height: 800 });
    for (const open of [() => watch(page, room.viewerUrl), () => page.goto(`${room.manageUrl}?tab=transcript`)]) {
      await open();
      const line = transcriptOf(page).getByRole("article").filter({ hasText: "Does e-mail count?" });
      await line.getByRole("button", { name: /^See/ }).click();
      await expect(cardWith(page, "e-mail")).toBeInViewport();
      await expect(cardWith(page, "e-mail").getByRole("button")).toHaveCount(0);
    }
  });
});
