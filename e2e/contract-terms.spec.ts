import { decodeJwt } from "jose";
import { expectAccessibleAtBothWidths } from "./support/accessibility";
import { barOf, select, textOf } from "./support/comments";
import { expect, FAILED_REQUEST, test } from "./support/fixtures";
import { buttonOf } from "./support/owner";
import { openSeatedRoom } from "./support/rooms";
import { openSeat, partOf, takeSeat } from "./support/seats";

const LEASE = `1. The **rent** is EUR 1,500 a month, due within thirty (30) days.
2. The deposit is 1,500 too.`;

test("a party makes terms of a contract's figures, and the certificate has their values", async ({
  page,
  server,
  expectedErrors,
}) => {
  expectedErrors.push(FAILED_REQUEST);
  const room = await openSeatedRoom(server, { name: "The flat" });
  const [landlord, tenant] = [await takeSeat(server, room, "Landlord"), await takeSeat(server, room, "Tenant")];
  await landlord.write(0, { text: LEASE });
  await openSeat(page, tenant);
  await expect(barOf(page)).toBeVisible();
  const [menu, dialog] = [partOf(page, "Selected words"), page.getByRole("dialog", { name: "Make this a term" })];
  async function mark(words, name) {
    await select(page, words);
    await buttonOf(menu, "Make this a term").click();
    await expect(dialog.getByLabel("Name")).toBeFocused();
    await page.keyboard.type(name);
  }

  await test.step("only words with one figure can become a term", async () => {
    await select(page, "a month");
    await expect(menu.getByRole("button")).toHaveText(["Comment", "Suggest"]);
  });

  await test.step("a form whose code does not arrive says so, and can be tried again", async () => {
    await page.route("**/_next/static/**", (route) => route.abort());
    await select(page, "1,500");
    await buttonOf(menu, "Make this a term").click();
    await expect(dialog).toContainText("could not be reached", { timeout: 20_000 });
    await page.unrouteAll();
    await buttonOf(dialog, "Try again").click();
    await buttonOf(dialog, "Cancel").click();
  });

  await test.step("a figure with two readings is asked about, also when only a part of it is selected", async () => {
    await mark("EUR 1", "12");
    await expect(dialog.getByLabel("Unit")).toHaveValue("EUR");
    await expect(dialog).toContainText("also stands in 1 other place");
    await expect(dialog.getByLabel("What does 1,500 mean?")).toHaveValue("");
    await dialog.getByLabel("What does 1,500 mean?").selectOption("1500");
    await page.keyboard.press("Enter");
    await expect(dialog.getByLabel("Name")).toHaveAccessibleDescription(/This must have a letter in it/);
    await dialog.getByLabel("Name").fill("rent");
    await expectAccessibleAtBothWidths(page, "make-a-term");
    await buttonOf(dialog, "Make it a term").click();
    await expect(buttonOf(page, "Approve version 2")).toBeEnabled();
  });

  await test.step("a second place joins its term, and a second figure becomes another", async () => {
    await mark("is 1,500 too", "rent");
    await page.keyboard.press("Enter");
    await expect(buttonOf(page, "Approve version 3")).toBeEnabled();
    await mark("thirty (30) days", "days to pay");
    await expect(dialog).toContainText("only its digits will stay");
    await page.keyboard.press("Enter");
    await expect(buttonOf(page, "Approve version 4")).toBeEnabled();
  });

  await test.step("an offer changes the contract's own words", async () => {
    await buttonOf(page, "Make an offer").click();
    await page.getByRole("dialog").getByLabel("Rent").fill("1350");
    await buttonOf(page, "Send the offer").click();
    await expect(textOf(page)).toHaveText(/EUR 1,350 a month, due within 30 days\..*deposit is 1,350 too/s);
    await buttonOf(page, "Approve version 5").click();
    await expect(buttonOf(page, "Withdraw my approval")).toBeVisible();
    const { certificate } = await landlord.approve(5);
    expect(decodeJwt(certificate).document.values).toEqual({ rent: 1350, "days to pay": 30 });
  });
});
