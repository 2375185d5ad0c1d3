import { readFile } from "node:fs/promises";
import { startMailServer } from "../server/testing/notices";
import { newKey } from "../server/testing/own-keys";
import { startServer } from "../server/testing/server";
import { expectAccessibleAtBothWidths } from "./support/accessibility";
import { expect, FAILED_REQUEST, test } from "./support/fixtures";
import { buttonOf, openTab } from "./support/owner";
import { openSeatedRoom } from "./support/rooms";
import { openSeat, otherDevice, partOf, takeSeat } from "./support/seats";

test.use({ expectedErrors: [FAILED_REQUEST] });

const LEASE = { text: "# Lease\n\nThe rent is 900 a month." };

test("an invited person says who they are, confirms an address, and gets back to the locked seat", async ({
  page,
  browser,
}) => {
  const mail = await startMailServer();
  const server = await startServer({ env: mail.env });
  const ADDRESS = "ada@example.com";
  const newestMail = () => mail.mailsTo(ADDRESS).at(-1);
  const [phone, dialog] = [await otherDevice(browser), page.getByRole("dialog")];
  try {
    const room = await openSeatedRoom(server, { name: "The flat", require: ["email"] });
    const landlord = await takeSeat(server, room, "Landlord");
    await page.goto(room.manageUrl);
    await openTab(page, "Sharing");
    await page.getByLabel("Their full name").fill("Ada Okafor");
    await page.getByLabel("Their e-mail address").fill(ADDRESS);
    await buttonOf(page, "Mail the invitation").click();
    await expect(page.getByRole("list", { name: "Open invitations" })).toContainText(`Holds a seat for ${ADDRESS}`);
    await expectAccessibleAtBothWidths(page, "invite-by-mail");

    await page.goto(newestMail().link);
    await expect(page.getByLabel("Your name")).toHaveValue("Ada Okafor");
    await buttonOf(page, "Take the seat").click();
    await expect(partOf(page, "The talks")).toBeVisible();
    await landlord.write(0, LEASE);
    await expect(buttonOf(page, "Approve version 1")).toBeDisabled();
    await expectAccessibleAtBothWidths(page, "address-required");
    await buttonOf(page, "Confirm your address").click();
    await expect(dialog).toContainText("The other parties will see all of this.");
    await dialog.getByLabel("Title").fill("Director");
    await buttonOf(dialog, "Save").click();
    await expect(dialog).toContainText("Saved.");
    await expectAccessibleAtBothWidths(page, "who-signs-form");
    await buttonOf(dialog, "Confirm this address").click();
    await expect(dialog).toContainText(`It was sent to ${ADDRESS}.`);
    await dialog.getByLabel("Code from the mail").fill(newestMail().code);
    await buttonOf(dialog, "Confirm").click();
    await expect(buttonOf(dialog, "Use another address")).toBeVisible();
    await buttonOf(dialog, "Close").click();
    await expect(partOf(page, "Who signs")).toContainText(
      `E-mail address, confirmed: ${ADDRESS}Declared by the person, not checked: name "Ada Okafor", title "Director"`,
    );
    await buttonOf(page, "Approve version 1").click();

    await openSeat(phone, { seatUrl: page.url() });
    await buttonOf(phone, "Withdraw my approval").click();
    await expect(buttonOf(phone, "Approve version 1")).toBeDisabled();
    await expectAccessibleAtBothWidths(phone, "seat-locked");
    await buttonOf(phone, "Mail me a code").click();
    await expect(phone.getByLabel("Code from the mail")).toBeVisible();
    await phone.getByLabel("Code from the mail").fill(newestMail().code);
    await buttonOf(phone, "Unlock").click();
    await expect(buttonOf(phone, "Approve version 1")).toBeEnabled();

    await phone.evaluate(() => localStorage.clear());
    await phone.goto(`${server.url}/find-seat`);
    await phone.getByLabel("E-mail").fill(ADDRESS);
    await buttonOf(phone, "Mail me a link").click();
    await expect.poll(() => newestMail().link).toContain("/find-seat/");
    await phone.goto(newestMail().link);
    await expectAccessibleAtBothWidths(phone, "found-seats");
    await phone.getByRole("link", { name: "Open", exact: true }).click();
    await buttonOf(phone, "Approve version 1").click();
    await expect(page.getByText("Your seat has approved version 1.")).toBeVisible();
  } finally {
    await Promise.all([page.close(), phone.context().close()]);
    await server.stop();
    mail.stop();
  }
});

test("a person signs with a passkey at localhost, and verifies the PDF offline", async ({ page, context, server }) => {
  const devTools = await context.newCDPSession(page);
  await devTools.send("WebAuthn.enable");
  await devTools.send("WebAuthn.addVirtualAuthenticator", {
    options: {
      protocol: "ctap2",
      transport: "internal",
      hasResidentKey: true,
      hasUserVerification: true,
      isUserVerified: true,
    },
  });
  const [room, key] = [await openSeatedRoom(server, { name: "The flat" }), await newKey()];
  const landlord = await takeSeat(server, room, "Landlord", { voice: "agent", publicKey: key.jwk });
  const tenant = await takeSeat(server, room, "Tenant");
  await landlord.write(0, LEASE);

  await openSeat(page, tenant);
  await expect(page.getByText("it does not work at 127.0.0.1")).toBeVisible();
  await expectAccessibleAtBothWidths(page, "passkey-at-address");
  await page.getByRole("link", { name: "open this page at localhost" }).click();
  await expect(buttonOf(page, "Sign with a passkey")).toBeEnabled();
  await expect(buttonOf(page, "Approve version 1")).toBeEnabled();
  await expectAccessibleAtBothWidths(page, "passkey-offered");
  await buttonOf(page, "Sign with a passkey").click();
  await buttonOf(page, "Withdraw my approval").click();

  // Without its storage, the browser has only the link until the passkey unlocks the seat.
  await expect(buttonOf(page, "Approve version 1 with a passkey")).toBeEnabled();
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await buttonOf(page, "Use my passkey").click();
  await buttonOf(page, "Approve version 1 with a passkey").click();
  await expect(page.getByText("Your seat has approved version 1.")).toBeVisible();
  await buttonOf(page, "Your seat").click();
  await expectAccessibleAtBothWidths(page, "passkey-setting");
  const fingerprint = await page.getByRole("textbox", { name: "Your fingerprint" }).inputValue();
  await buttonOf(page, "Close").click();
  const signature = await key.sign((await landlord.document()).statement);
  await landlord.api.documents.approve.mutate({ roomId: room.roomId, version: 1, signature });
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    buttonOf(page, "Download the PDF").first().click(),
  ]);
  await expectAccessibleAtBothWidths(page, "passkey-agreed");

  await page.goto(`${server.url}/verify`);
  await buttonOf(page, "Prepare to check offline").click();
  await expect(page.getByText("You can go offline")).toBeVisible();
  await context.setOffline(true);
  await page.getByText("I know the parties’ keys").click();
  await page.getByLabel("Fingerprints").fill(`Tenant=${fingerprint}\nLandlord=${key.fingerprint}`);
  const buffer = await readFile(await download.path());
  await page.getByLabel("Choose a PDF").setInputFiles({ name: "agreement.pdf", mimeType: "application/pdf", buffer });
  await expect(page.getByRole("heading", { name: "Verified" })).toBeVisible();
  await expect(page.getByRole("main")).toContainText(
    /Landlord.*whatever the operator did.*Tenant.*passkey.*whatever the operator did/s,
  );
  await expectAccessibleAtBothWidths(page, "passkey-verified");
  await page.getByLabel("Fingerprints").fill(`Tenant=${(await newKey()).fingerprint}`);
  await buttonOf(page, "Verify").click();
  await expect(page.getByRole("heading", { name: "This does not verify" })).toBeVisible();
});
