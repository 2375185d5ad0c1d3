import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { decodeJwt } from "jose";
import { longContract } from "../server/testing/word-files";
import { addComment, commentsIn, retype, trackedIn } from "../server/testing/word-processor";
import { expectAccessible } from "./support/accessibility";
import { barOf, cardWith, textOf } from "./support/comments";
import { drop } from "./support/drop";
import { expect, test } from "./support/fixtures";
import { joinAsAgent } from "./support/mcp";
import { buttonOf } from "./support/owner";
import { downloadBy, editorOf, openSeat, otherDevice, partOf } from "./support/seats";

test.use({ viewport: { width: 375, height: 760 }, hasTouch: true, isMobile: true });

const SUGGESTIONS = [
  { clause: "1.2", quote: "12 days", replacement: "7 days", text: "We need this one sooner." },
  { clause: "3.1", quote: "reasonable", replacement: "the highest", text: "This part is critical." },
  { clause: "5.4", quote: "on time", replacement: "within 45 days", text: "We pay monthly." },
];
const QUESTION = { quote: "work package 5-6", text: "Who signs this off?" };

test("a Word contract is marked up by an agent, settled on a phone, sent through Word and agreed", async ({
  page,
  browser,
  server,
}) => {
  test.slow();
  const bar = barOf(page);
  const roomUrl = await test.step("the supplier drops in a Word file", async () => {
    await page.goto(server.url);
    const form = page.getByRole("form", { name: "Reach an agreement" });
    await form.getByLabel("What should they call you?").fill("Supplier");
    await drop(form, "Services.docx", await longContract(5));
    await expect(form.getByRole("region", { name: "Preview" })).toContainText("5.6 Duty 5-6.");
    await buttonOf(form, "Get the link to send").tap();
    await expect(textOf(page)).toContainText("5.6 Duty 5-6.");
    return page.getByRole("textbox", { name: "Link to send" }).inputValue();
  });

  const { use: buyer, seatUrl } = await joinAsAgent(server, roomUrl, "Buyer");
  const { text: original } = await buyer("read_document");
  await buyer("comment_on_document", { version: 1, comments: [...SUGGESTIONS, QUESTION] });

  await test.step("the supplier accepts two suggestions and rejects one, with a tap each", async () => {
    const decisions = [
      ["Accept", "Accepted in version 2"],
      ["Reject", "Rejected"],
      ["Accept", "Accepted in version 3"],
    ];
    for (const [index, [verb, outcome]] of decisions.entries()) {
      const card = cardWith(page, SUGGESTIONS[index].text);
      await buttonOf(bar, "Next comment").tap();
      await expect(card).toBeInViewport();
      await buttonOf(card, verb).tap();
      await expect(card).toContainText(`${outcome} by Supplier`);
      await expect(card).toBeInViewport();
    }
    await expectAccessible(page, "contract-decided");
  });

  const redline = await test.step("the redline has the accepted changes and the open question", async () => {
    await buttonOf(page, "Download for Word").tap();
    await page.getByLabel("Show the changes since").selectOption("Version 1");
    const download = page.waitForEvent("download");
    await buttonOf(page, "Download with tracked changes").tap();
    const bytes = await readFile(await (await download).path());
    await buttonOf(page.getByRole("dialog"), "Close").tap();
    expect(await trackedIn(bytes)).toEqual(["Buyer -12", "Buyer +7", "Buyer -on time", "Buyer +within 45 days"]);
    expect(await commentsIn(bytes)).toEqual([{ author: "Buyer", text: QUESTION.text, on: QUESTION.quote }]);
    return bytes;
  });

  await test.step("the file comes back with a lawyer's edit and comment", async () => {
    const edited = await retype(redline, "work package 2-1 within 11", "work package 2-1 within 21");
    const remark = { author: "Counsel", words: "work package 4-3", text: "Is this in the quotation?" };
    await buttonOf(page, "Edit the text").tap();
    await drop(editorOf(page), "Services, reviewed.docx", await addComment(edited, remark));
    await expect(editorOf(page)).toHaveValue(/2-1 within 21/);
    await buttonOf(page, "Save the version").tap();
    await expect(cardWith(page, remark.text)).toHaveAccessibleName("Comment by Supplier on 4.3");
  });

  const expected = original
    .replace("1-2 within 12", "1-2 within 7")
    .replace("2-1 within 11", "2-1 within 21")
    .replace(/(Duty 5-4.*)on time/, "$1within 45 days");
  expect(await buyer("read_document")).toMatchObject({ version: 4, text: expected, open_comments: 2 });

  await test.step("the agent recommends, and each person approves once they have seen the open points", async () => {
    expect(await buyer("approve_document", { version: 4 })).toMatchObject({ recommended: true });
    const buyersPage = await otherDevice(browser);
    await openSeat(buyersPage, { seatUrl });
    await buttonOf(buyersPage, "Get my own link").click();
    await expect(buyersPage).not.toHaveURL(seatUrl);
    // The buyer is quicker than its comments, which then push Approve down.
    let release;
    const held = new Promise((resolve) => (release = resolve));
    await buyersPage.route("**/comments.list*", (route) => held.then(() => route.continue()));
    await buyersPage.reload();
    for (const each of [buyersPage, page]) {
      await buttonOf(barOf(each), "Go to Approve").click();
      release();
      await expect(partOf(each, "Open points")).toContainText("Is this in the quotation?");
      await expect(buttonOf(each, "Approve version 4")).toBeInViewport();
      await each.getByLabel("I have seen these open points").check();
      await buttonOf(each, "Approve version 4").click();
      await expect(partOf(each, "Open points")).toBeHidden();
    }
    await buyersPage.context().close();
    await expect(page.getByRole("list", { name: "Who approved" })).toBeVisible();
    await expectAccessible(page, "contract-agreed");
  });

  const certificate = await downloadBy(page, page.getByRole("button", { name: /certificate/i }));
  const { document, parties } = decodeJwt(certificate.trim());
  expect(document).toMatchObject({ version: 4, sha256: createHash("sha256").update(expected).digest("hex") });
  expect(parties.map(({ name }) => name).sort()).toEqual(["Buyer", "Supplier"]);
});
