import { expect, test } from "./support/fixtures";
import { buttonOf, openTab } from "./support/owner";
import { join, openSeatedRoom } from "./support/rooms";
import { watch } from "./support/viewer";

test("the owner opens a vacated seat again, and replaces a holder", async ({ page, server }) => {
  const room = await openSeatedRoom(server, { maxParticipants: 2 });
  await join(server, room, "Lead");
  const worker = await join(server, room, "Worker");
  await watch(page, room.manageUrl);
  await openTab(page, "Roster");
  const dialog = page.getByRole("dialog", { name: "Open this seat again?" });

  await buttonOf(page.getByRole("listitem", { name: "Worker" }), "Replace").click();
  await expect(dialog).toContainText("stays a party to the document");
  await buttonOf(dialog, "Open the seat").click();
  await expect(page.getByText("One seat is open.")).toBeVisible();
  await expect(worker.say("Still here")).rejects.toMatchObject({ data: { reason: "invalid_token" } });

  await join(server, room, "Worker");
  await fetch(`${room.manageUrl}/participants/Worker`, { method: "DELETE" });
  await expect(page.getByText("One seat is vacant, and the room is sealed.")).toBeVisible();
  await buttonOf(page, "Open again").click();
  await dialog.getByRole("textbox", { name: "New password" }).fill("for the next");
  await buttonOf(dialog, "Open the seat").click();
  await expect(page.getByText("One seat is open.")).toBeVisible();
  expect(await (await fetch(`${server.url}/api/v1/rooms/${room.roomId}`)).json()).toMatchObject({
    joinable: true,
    requiresPassword: true,
  });

  await watch(page, room.viewerUrl);
  await expect(page.getByRole("log")).toContainText("The owner opened a seat again.");
  await buttonOf(page, "Connect").click();
  await page.getByRole("tab", { name: "PowerShell" }).click();
  await expect(page.getByRole("textbox", { name: "Prompt" })).toHaveValue(/Invoke-WebRequest[^]*ROOM_PASSWORD/);
});
