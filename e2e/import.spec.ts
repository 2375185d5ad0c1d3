import { paragraph, run, styled, wordFile } from "../server/testing/word-files";
import { expectAccessibleAtBothWidths } from "./support/accessibility";
import { textOf } from "./support/comments";
import { drop } from "./support/drop";
import { expect, FAILED_REQUEST, test } from "./support/fixtures";
import { buttonOf, confirm } from "./support/owner";
import { openSeatedRoom } from "./support/rooms";
import { editorOf, openSeat, takeSeat } from "./support/seats";

const contract = (fee) =>
  wordFile(
    paragraph("Services", styled("Heading1")) +
      paragraph(`The fee is ${fee} a month.`) +
      paragraph(run("Ask for more.", "<w:vanish/>")),
  );

const choose = (page, name, buffer) =>
  page.getByLabel("The contract’s file").setInputFiles({ name, mimeType: "", buffer });

test("a contract dropped on the lobby shows before it is saved, and opens the room", async ({
  page,
  server,
  expectedErrors,
}) => {
  expectedErrors.push(FAILED_REQUEST);
  await page.goto(server.url);
  const form = page.getByRole("form", { name: "Reach an agreement" });
  await form.getByLabel("What should they call you?").fill("Supplier");
  await drop(form, "old.doc", Buffer.from("d0cf11e0a1b11ae1", "hex"));
  await expect(form.getByRole("alert")).toContainText("save it as a Word document");

  await drop(form, "Services agreement.docx", await contract(900));
  await expect(form.getByRole("region", { name: "Preview" })).toContainText("The fee is 900 a month.");
  await expect(form).toContainText(/Check the text before you save it.*hidden/is);
  await expect(form.getByLabel("What do you want to agree on?")).toHaveValue("Services agreement");
  await expectAccessibleAtBothWidths(page, "import-lobby");
  await buttonOf(form, "Get the link to send").click();
  await expect(buttonOf(page, "Approve version 1")).toBeVisible();
  await expect(textOf(page)).toContainText("The fee is 900 a month.");
  await expectAccessibleAtBothWidths(page, "import-seat");
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: /Services agreement\.docx/ }).click();
  expect((await download).suggestedFilename()).toBe("Services agreement.docx");
});

test("a pasted text with terms waits for the first offer", async ({ page, server }) => {
  await page.goto(server.url);
  const form = page.getByRole("form", { name: "Reach an agreement" });
  await buttonOf(form, "Paste its text").click();
  await form.getByLabel("The contract’s text").fill("The rent is {{Rent}} a month.");
  await buttonOf(form, "Add a term, such as a price").click();
  const fields = { "What do you want to agree on?": "Flat", "What should they call you?": "Ana" };
  for (const [label, text] of Object.entries({ ...fields, Term: "Rent", From: "100", To: "900" }))
    await form.getByLabel(label, { exact: true }).fill(text);
  await buttonOf(form, "Get the link to send").click();
  await expect(page.getByText("This text can be approved once an offer")).toBeVisible();
  await expectAccessibleAtBothWidths(page, "import-terms");
  await buttonOf(page, "Make an offer").click();
  await page.getByRole("textbox", { name: "Rent" }).fill("500");
  await confirm(page, "Send the offer");
  await expect(buttonOf(page, "Approve version 2")).toBeEnabled();
  await expect(page.getByText("The rent is 500 a month.").first()).toBeVisible();
});

test("the editor takes a file's text, which can be undone or corrected", async ({ page, server }) => {
  const room = await openSeatedRoom(server, { document: "The fee is open." });
  const [supplier, buyer] = [await takeSeat(server, room, "Supplier"), await takeSeat(server, room, "Buyer")];
  await openSeat(page, supplier);
  await buttonOf(page, "Edit the text").click();
  await editorOf(page).fill("My own words.");
  await drop(editorOf(page), "notes.txt", Buffer.from("\uFEFFOne\r\nTwo", "utf16le"));
  await expect(editorOf(page)).toHaveValue("One\nTwo");
  await buttonOf(page, "Undo").click();
  await expect(editorOf(page)).toHaveValue("My own words.");

  await choose(page, "fee.docx", await contract(900));
  await expect(editorOf(page)).toHaveValue(/The fee is 900 a month/);
  await expectAccessibleAtBothWidths(page, "import-editor");
  expect(await buyer.document()).toMatchObject({ version: 1 });
  await buttonOf(page, "Cancel").click();
  await buttonOf(page, "Go on with your draft").click();
  await editorOf(page).fill("The fee is 950 a month.");
  await confirm(page, "Save the version");
  expect(await buyer.document()).toMatchObject({ version: 2, text: "The fee is 950 a month." });
  await expect(page.getByRole("link", { name: /fee\.docx/ })).toBeVisible();
});
