import { readFile } from "node:fs/promises";
import { expectAccessibleAtBothWidths } from "./support/accessibility";
import { expect, test } from "./support/fixtures";
import { buttonOf } from "./support/owner";
import { apiOf, openSeatedRoom } from "./support/rooms";
import { openSeat, takeSeat } from "./support/seats";

async function pdfFrom(page, within = page) {
  const button = buttonOf(within, "Download the PDF").first();
  const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
  return {
    name: download.suggestedFilename(),
    mimeType: "application/pdf",
    buffer: await readFile(await download.path()),
  };
}

test("a party downloads its PDF, keeps it when the room is gone, and verifies it offline", async ({
  page,
  context,
  server,
}) => {
  const room = await openSeatedRoom(server, { name: "The flat" });
  const [tenant, landlord] = [await takeSeat(server, room, "Tenant"), await takeSeat(server, room, "Landlord")];
  const files = [await landlord.upload("inventory.csv", "chairs,4")];
  for (const [base, rent] of [500, 520].entries()) {
    await landlord.write(base, { text: `# Lease\n\nThe rent is ${rent}.`, files });
    for (const party of [tenant, landlord]) await party.approve(base + 1);
  }
  await openSeat(page, tenant);
  const pdf = await pdfFrom(page);
  expect(pdf.name).toBe("agreement-v2.pdf");
  await expectAccessibleAtBothWidths(page, "pdf-seat");
  const panel = page.getByRole("region", { name: "Document" });
  await panel.getByRole("combobox", { name: "Version" }).selectOption("Version 1 · agreed");
  await expect(panel).toContainText("Version 1 is agreed.");
  expect((await pdfFrom(page, panel)).name).toBe("agreement-v1.pdf");

  await apiOf(server).owner.delete.mutate(room.owned);
  await expect(page.getByText(/^Your copy is kept until/)).toBeVisible();
  expect((await pdfFrom(page)).buffer.equals(pdf.buffer)).toBe(true);
  await expectAccessibleAtBothWidths(page, "pdf-copy");

  await page.goto(`${server.url}/verify`);
  await buttonOf(page, "Prepare to check offline").click();
  await expect(page.getByText("You can go offline")).toBeVisible();
  await expectAccessibleAtBothWidths(page, "verify-empty");
  await context.setOffline(true);
  const choose = (file) => page.getByLabel("Choose a PDF").setInputFiles(file);
  await choose(pdf);
  await expect(page.getByRole("heading", { name: "Verified" })).toBeVisible();
  await expect(page.getByRole("main")).toContainText(
    /Each attached file is as.*Rests on the honesty.*The rent is 520/s,
  );
  await expectAccessibleAtBothWidths(page, "verify-pdf");

  await choose({ ...pdf, buffer: Buffer.from(pdf.buffer.with(2000, pdf.buffer[2000] ^ 1)) });
  await expect(page.getByRole("heading", { name: "This does not verify" })).toBeVisible();
  await expect(page.getByRole("main")).toContainText("was changed after it got its seal");
});
