import { expectAccessibleAtBothWidths } from "./support/accessibility";
import { expect, test } from "./support/fixtures";
import { buttonOf } from "./support/owner";
import { openSeatedRoom } from "./support/rooms";
import { openSeat, takeSeat } from "./support/seats";

test("an invitation that is opened again in another browser says how to get back to the seat", async ({
  page,
  server,
}) => {
  const room = await openSeatedRoom(server);
  await takeSeat(server, room, "Ana");
  const ben = await takeSeat(server, room, "Ben");
  await page.goto(room.viewerUrl);
  await expect(page.getByText("The seats are taken, and this browser holds none.")).toBeVisible();
  await buttonOf(page, "Is one yours?").click();
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveText([
    /own link/,
    /browser in which you took/,
    /dashboard/,
    /owner to replace/,
  ]);
  await expectAccessibleAtBothWidths(page, "seats-taken");

  await openSeat(page, ben);
  await page.goto(room.viewerUrl);
  await expect(page.getByText("You hold a seat in this room.")).toBeVisible();
});
