import { expectAccessibleAtBothWidths } from "./support/accessibility";
import { expect, FAILED_REQUEST, test } from "./support/fixtures";
import { buttonOf, confirm } from "./support/owner";
import { openSeatedRoom } from "./support/rooms";
import { editorOf, loseAnswerTo, openSeat, partOf, takeSeat } from "./support/seats";

const lease = (a, b, notice) => `## Flat A\n\nRent: ${a}\n\n## Flat B\n\nRent: ${b}\n\nNotice: ${notice}`;

async function twoParties(server, settings?) {
  const room = await openSeatedRoom(server, { name: "Two flats", ...settings });
  return { tenant: await takeSeat(server, room, "Tenant"), landlord: await takeSeat(server, room, "Landlord") };
}

test("the person settles each conflict with a newer version, and nobody's file is lost", async ({ page, server }) => {
  const { tenant, landlord } = await twoParties(server);
  await landlord.write(0, { text: lease(500, 500, "3 months") });
  await openSeat(page, tenant);
  await buttonOf(page, "Edit the text").click();
  await editorOf(page).fill(lease(450, 500, "1 month"));
  const dialog = page.getByRole("dialog");
  await dialog
    .locator("input[type=file][multiple]")
    .setInputFiles({ name: "mine.txt", mimeType: "text/plain", buffer: Buffer.from("Mine") });
  await expect(buttonOf(page, "Save the version")).toBeEnabled();

  await landlord.write(1, {
    text: lease(550, 500, "6 months"),
    files: [await landlord.upload("theirs.txt", "Theirs")],
  });
  const [rent, notice] = [partOf(page, "Conflict 1 of 2"), partOf(page, "Conflict 2 of 2")];
  await expect(rent).toContainText(/Flat A.*Rent: 450.*Rent: 550/);
  await rent.getByRole("radio", { name: /^Mine/ }).check();
  await expect(buttonOf(page, "Merge as I chose")).toBeDisabled();
  await notice.getByRole("radio", { name: /^Theirs/ }).check();
  await expectAccessibleAtBothWidths(page, "editor-conflicts");
  await buttonOf(page, "Merge as I chose").click();
  await confirm(page, "Save the version");
  expect(await landlord.document()).toMatchObject({
    text: lease(450, 500, "6 months"),
    files: [{ name: "theirs.txt" }, { name: "mine.txt" }],
  });
});

test("a save whose reply is lost is no conflict", async ({ page, server, expectedErrors }) => {
  expectedErrors.push(FAILED_REQUEST);
  const { tenant, landlord } = await twoParties(server, { terms: [{ key: "rent", min: 100, max: 900, step: 10 }] });
  await landlord.write(0, { text: "The rent is {{rent}}.", values: { rent: 600 } });
  await openSeat(page, tenant);

  await buttonOf(page, "Edit the text").click();
  await editorOf(page).fill("The rent is {{rent}}, with heating.");
  await loseAnswerTo(page, "documents.write");
  await confirm(page, "Save the version");
  await expect(buttonOf(page, "Approve version 2")).toBeEnabled();
  await expect(buttonOf(page, "Edit the text")).toBeVisible();

  await buttonOf(page, "Make an offer").click();
  await page.getByRole("textbox", { name: "Rent" }).fill("500");
  await loseAnswerTo(page, "documents.write");
  await confirm(page, "Send the offer");
  await expect(buttonOf(page, "Approve version 3")).toBeEnabled();
  expect(await landlord.document()).toMatchObject({ version: 3, text: "The rent is 500, with heating." });
});
