import { expectAccessibleAtBothWidths } from "./support/accessibility";
import { expect, FAILED_REQUEST, test } from "./support/fixtures";
import { buttonOf } from "./support/owner";
import { openSeatedRoom } from "./support/rooms";
import { loseAnswerTo, openSeat, otherDevice, partOf, takeSeat } from "./support/seats";

test.use({ expectedErrors: [FAILED_REQUEST] });

async function agentsSeat(server) {
  const room = await openSeatedRoom(server, { name: "The piano" });
  const agent = await takeSeat(server, room, "Buyer", { voice: "agent" });
  const seller = await takeSeat(server, room, "Seller");
  await seller.write(0, { text: "The price is 900." });
  await seller.approve(1);
  return agent;
}

/** Swaps the link that an agent's join gave for the person's own, on the page that is open. */
async function takeOwnLink(page) {
  const agentsLink = page.url();
  await page.getByRole("button", { name: "Get my own link" }).click();
  await expect(page).not.toHaveURL(agentsLink);
  await expect(partOf(page, "The talks")).toBeVisible();
  await expect(partOf(page, "Make this page yours")).toBeHidden();
  return page.url();
}

test("an agent's link approves nothing until it is swapped, and then says when it was taken", async ({
  page,
  browser,
  server,
}) => {
  const agent = await agentsSeat(server);
  const phone = await otherDevice(browser);
  await openSeat(phone, agent);
  await openSeat(page, agent);
  await expect(buttonOf(page, "Approve version 1")).toBeDisabled();
  await expectAccessibleAtBothWidths(page, "agents-link");
  await buttonOf(page, "Your seat").click();
  await expect(page.getByRole("dialog")).toContainText("first press “Get my own link”");
  await expect(buttonOf(page, "Replace the link")).toHaveCount(0);
  await buttonOf(page, "Close").click();

  const ownLink = await takeOwnLink(page);
  await buttonOf(page, "Approve version 1").click();
  await expect(page.getByRole("list", { name: "Who approved" }).getByRole("listitem").first()).toContainText(
    "The link to this seat's page came through its agent",
  );
  await page.goto(server.url);
  await page.getByRole("link", { name: "The piano" }).click();
  await expect(page).toHaveURL(ownLink);

  const taken = phone.getByText(/It was taken .* ask the room’s owner/);
  await expect(taken.locator("time")).toBeVisible();
  await phone.reload();
  await expect(taken.locator("time")).toBeVisible();
  await expectAccessibleAtBothWidths(phone, "link-taken");
  await phone.goto(server.url);
  await expect(phone.getByRole("region", { name: "Your seats" })).toContainText("Its link was swapped");
  await phone.context().close();
});

test("a swap whose reply is lost can be finished, also after a reload", async ({ page, server }) => {
  await openSeat(page, await agentsSeat(server));
  await loseAnswerTo(page, "seats.takeLink");
  await buttonOf(partOf(page, "Make this page yours"), "Get my own link").click();
  await expect(page.getByRole("heading", { name: "Your new link did not arrive" })).toBeVisible();
  await page.goto(server.url);
  await expect(page.getByText("Open it to get your new link")).toBeVisible();
  await page.getByRole("link", { name: "The piano" }).click();
  await expect(page.getByRole("heading", { name: "Your new link did not arrive" })).toBeVisible();
  await takeOwnLink(page);
  await expect(buttonOf(page, "Approve version 1")).toBeEnabled();
});
