import { expect, FAILED_REQUEST, test } from "./support/fixtures";
import { buttonOf } from "./support/owner";
import { openSeatedRoom } from "./support/rooms";
import { openSeat, takeSeat, talksOf } from "./support/seats";

test.use({ expectedErrors: [FAILED_REQUEST] });

const isZod = (script) => script.includes("$ZodError");

test("the lobby, the viewer and a seat open without zod, and a form fetches it when it is used", async ({
  page,
  server,
}) => {
  const room = await openSeatedRoom(server);
  const seat = await takeSeat(server, room, "Ana");
  await seat.write(0, { text: "# Lease\n\nThe rent is 900." });
  let [fetchesOfZod, isReachable] = [0, false];
  await page.route("**/_next/**/*.js", async (route) => {
    const response = await route.fetch();
    if (!isZod(await response.text())) return route.fulfill({ response });
    fetchesOfZod++;
    return isReachable ? route.fulfill({ response }) : route.abort();
  });

  await page.goto(server.url);
  await expect(buttonOf(page, "Get the link to send")).toBeEnabled();
  await page.goto(room.viewerUrl);
  await expect(page.getByText("The rent is 900.")).toBeVisible();
  await openSeat(page, seat);
  await expect(buttonOf(page, "Add a comment")).toBeVisible();
  expect(fetchesOfZod).toBe(0);

  // If the fetch fails, the words are kept, and sending tries again.
  const message = page.getByRole("textbox", { name: "Message" });
  await message.fill("Is heating included?");
  await buttonOf(page, "Send").click();
  await expect(page.getByText("The server could not be reached.")).toBeVisible();
  await expect(message).toHaveValue("Is heating included?");
  isReachable = true;
  await buttonOf(page, "Send").click();
  await expect(talksOf(page)).toContainText("Is heating included?");
  await page.unrouteAll({ behavior: "ignoreErrors" });
});
