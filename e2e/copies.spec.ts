import { decodeJwt } from "jose";
import { organization } from "../server/testing/accounts";
import { expectAccessibleAtBothWidths } from "./support/accessibility";
import { signInAsOwner } from "./support/accounts";
import { expect, FAILED_REQUEST, test } from "./support/fixtures";
import { buttonOf, confirm } from "./support/owner";
import { apiOf, openSeatedRoom } from "./support/rooms";
import { downloadBy, openSeat, takeSeat } from "./support/seats";

test.use({ expectedErrors: [FAILED_REQUEST] });

async function expectProof(page, within, version, text) {
  expect(await downloadBy(page, buttonOf(within, "Download the exact text"))).toBe(text);
  const certificate = await downloadBy(page, buttonOf(within, "Download the certificate"));
  expect(decodeJwt(certificate)).toMatchObject({ document: { version } });
}

test("a party keeps what it agreed when the owner deletes the room, until it gives that up", async ({
  page,
  context,
  server,
}) => {
  const room = await openSeatedRoom(server, { name: "The flat" });
  const [guest, host] = [await takeSeat(server, room, "Guest"), await takeSeat(server, room, "Host")];
  await host.write(0, { text: "The rent is 500.", files: [await host.upload("inventory.csv", "chairs,4")] });
  for (const party of [guest, host]) await party.approve(1);
  await host.write(1, { text: "The rent is 520." });
  for (const party of [guest, host]) await party.approve(2);
  await host.write(2, { text: "The rent is 900." });
  await openSeat(page, guest);

  const owner = await context.newPage();
  await owner.goto(`${room.manageUrl}?tab=controls`);
  await buttonOf(owner, "Delete the room…").click();
  await expect(owner.getByRole("dialog")).toContainText("keeps its copy for 90 days");
  await buttonOf(owner, "Delete for good").click();
  await expect(owner.getByRole("heading", { name: "This room was deleted" })).toBeVisible();
  await expect(owner.getByRole("main")).toContainText("keeps its copy for 90 days");
  await expectAccessibleAtBothWidths(owner, "room-deleted");

  await expect(page.getByText(/^Your copy is kept until/)).toBeVisible();
  await expectProof(page, page, 2, "The rent is 520.");
  await page.goto(server.url);
  await expect(page.getByRole("region", { name: "Your seats" })).toContainText("Your copy of the agreement is kept");
  await expect(buttonOf(page, "Forget it")).toHaveCount(0);

  expect((await page.goto(guest.seatUrl)).status()).toBe(200);
  const versions = page.getByRole("combobox", { name: "Version" });
  await expect(versions.getByRole("option")).toHaveText(["Version 1", "Version 2"]);
  await versions.selectOption("Version 1");
  expect(await downloadBy(page, page.getByRole("link", { name: "inventory.csv" }))).toBe("chairs,4");
  await expectProof(page, page, 1, "The rent is 500.");
  await expectAccessibleAtBothWidths(page, "seat-copy");

  await buttonOf(page, "Give up my copy").click();
  await confirm(page, "Give it up");
  await expect(page.getByRole("heading", { name: "You have given up your copy" })).toBeVisible();
  expect((await page.reload()).status()).toBe(404);
  await page.goto(host.seatUrl);
  await expectProof(page, page, 2, "The rent is 520.");
});

test("a party that is removed from a members-only room still has its copy", async ({ page, server }) => {
  const { owner, rooms } = apiOf(server, (await organization(server)).token);
  const room = await rooms.create.mutate({ name: "Supply terms" });
  const { roomId } = room;
  const [guest, host] = [await takeSeat(server, room, "Guest"), await takeSeat(server, room, "Host")];
  await owner.setAccess.mutate({ roomId, membersOnly: true });
  await host.write(0, { text: "The price is 900." });
  for (const party of [guest, host]) await party.approve(1);
  await openSeat(page, guest);
  await owner.freeName.mutate({ roomId, participant: guest.participantId });
  await expect(page.getByText(/^Your copy is kept until/)).toBeVisible();
  await page.reload();
  await expectProof(page, page, 1, "The price is 900.");
});

test("an organization's dashboard lists its copies, once it has any", async ({ page, server }) => {
  const { token } = await signInAsOwner(page, server);
  const room = await openSeatedRoom(server);
  const { roomId } = room;
  const { participantToken } = await apiOf(server, token).rooms.join.mutate({ roomId, displayName: "Acme" });
  const host = await takeSeat(server, room, "Host");
  await host.write(0, { text: "The price is 900.", files: [await host.upload("parts.csv", "bolts,4")] });
  await host.approve(1);
  await apiOf(server, participantToken).documents.approve.mutate({ roomId, version: 1 });
  const copies = page.getByRole("region", { name: "Copies of agreements" });
  await page.goto(`${server.url}/dashboard`);
  await expect(copies).toHaveCount(0);

  await apiOf(server).owner.delete.mutate(room.owned);
  await page.reload();
  await expect(copies.getByRole("listitem")).toHaveText([/Agreement of Acme and Host.*Kept for Acme until/]);
  await expectAccessibleAtBothWidths(page, "organization-copies");
  await buttonOf(copies, "Read").click();
  await expectProof(page, copies, 1, "The price is 900.");
  expect(await downloadBy(page, copies.getByRole("link", { name: "parts.csv" }))).toBe("bolts,4");
  await expectAccessibleAtBothWidths(page, "organization-copy");
  await buttonOf(copies, "Close").click();
  await buttonOf(copies, "Give up").click();
  await confirm(page, "Give it up");
  await expect(copies).toHaveCount(0);
});
