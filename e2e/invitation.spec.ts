import { REQUIREMENTS } from "../server/room/requirements";
import { expectAccessibleAtBothWidths } from "./support/accessibility";
import { expect, test } from "./support/fixtures";
import { buttonOf, switchOf } from "./support/owner";
import { apiOf, openSeatedRoom } from "./support/rooms";
import { openSeat, partOf, takeSeat } from "./support/seats";

const RULES = [REQUIREMENTS.person, REQUIREMENTS.all_seats];
const rulesIn = (within) => within.getByRole("list", { name: "Rules of approval" }).getByRole("listitem");

test("an invitation that is opened again in another browser says how to get back to the seat", async ({
  page,
  server,
}) => {
  const room = await openSeatedRoom(server);
  await takeSeat(server, room, "Ana");
  await page.goto(room.viewerUrl);
  await buttonOf(page, "Take a seat").click();
  await page.getByText("Did you take a seat in another browser?").click();
  await expect(page.getByRole("list", { name: "Ways back to your seat" })).toBeVisible();

  const ben = await takeSeat(server, room, "Ben");
  await page.reload();
  await expect(page.getByText("The seats are taken, and this browser holds none.")).toBeVisible();
  await buttonOf(page, "Is one yours?").click();
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveText([
    /own link/,
    /browser in which you took/,
    /dashboard/,
    /link mailed to you/,
    /owner to replace/,
  ]);
  await expectAccessibleAtBothWidths(page, "seats-taken");

  await openSeat(page, ben);
  await page.goto(room.viewerUrl);
  await expect(page.getByText("You hold a seat in this room.")).toBeVisible();
});

test("the lobby's first action makes a room that needs every party in person", async ({ page, context, server }) => {
  await page.goto(server.url);
  await page.getByLabel("What do you want to agree on?").fill("The van");
  await page.getByLabel("How many parties, counting you?").selectOption("3");
  await page.getByLabel("What should they call you?").fill("Ana");
  await expectAccessibleAtBothWidths(page, "lobby-parties");
  await buttonOf(page, "Get the link to send").click();
  const invitation = partOf(page, "Invite the others");
  const link = await invitation.getByRole("textbox", { name: "Link to send" }).inputValue();
  const room = await apiOf(server).rooms.get.query({ roomId: link.split("/").at(-1) });
  expect(room).toMatchObject({ maxParticipants: 3, maxMessages: 2000, require: ["person", "all_seats"] });
  await expect(rulesIn(page)).toHaveText(RULES);

  const guest = await context.newPage();
  await guest.goto(link);
  await buttonOf(guest, "Your seat").click();
  await expect(rulesIn(guest.getByRole("dialog"))).toHaveText(RULES);
  await expectAccessibleAtBothWidths(guest, "invitation-rules");

  const ben = await takeSeat(server, room, "Ben");
  await ben.write(0, { text: "We share the van." });
  await ben.approve(1);
  await expect(invitation).toContainText("2 of 3 seats taken");
  await buttonOf(page, "Approve version 1").click();
  await expect(page.getByText("it waits for every seat to be taken")).toBeVisible();
  await expect(page.getByText("It cannot be agreed yet: every seat has to be taken")).toBeVisible();
  await expectAccessibleAtBothWidths(page, "seats-open");

  await (await takeSeat(server, room, "Cara")).approve(1);
  const certificate = page.getByRole("region", { name: "Certificate" });
  await expect(rulesIn(certificate)).toHaveText(RULES);
  await expect(invitation).toBeHidden();
  await expect(page.getByText("It cannot be agreed yet")).toHaveCount(0);

  const { jws, text } = await ben.api.documents.certificate.query({ roomId: room.roomId });
  await page.goto(`${server.url}/verify`);
  await page.getByLabel("Certificate", { exact: true }).fill(jws);
  await page.getByLabel("Text", { exact: true }).fill(text);
  await buttonOf(page, "Verify").click();
  await expect(rulesIn(page.getByRole("region", { name: "Result" }))).toHaveText(RULES);
  await expectAccessibleAtBothWidths(page, "verified-rules");
});

test("the form for a seated room offers each requirement", async ({ page, server }) => {
  await page.goto(server.url);
  await page.getByLabel("Room name").fill("The fence");
  await switchOf(page, "Require every seat").check();
  await buttonOf(page, "Open the room").click();
  await page.goto(await page.getByRole("link", { name: "Enter the room" }).evaluate(({ href }) => href));
  await expect(rulesIn(page)).toHaveText([REQUIREMENTS.all_seats]);
});
