import { expectAccessibleAtBothWidths } from "./support/accessibility";
import { signInAsOwner } from "./support/accounts";
import { expect, test } from "./support/fixtures";
import { buttonOf, confirm, openTab } from "./support/owner";
import { openSeatedRoom } from "./support/rooms";
import { openSeat, takeSeat } from "./support/seats";

test("an offer is sent as it was meant, and never before the person has said which figure that is", async ({
  page,
  server,
}) => {
  const room = await openSeatedRoom(server, { terms: [{ key: "price", unit: "EUR", min: 0, max: 5000, step: 0.005 }] });
  const [buyer, seller] = [await takeSeat(server, room, "Buyer"), await takeSeat(server, room, "Seller")];
  await seller.write(0, { text: "The price is {{price}}.", values: { price: 1.125 } });
  await openSeat(page, buyer);
  const price = page.getByRole("textbox", { name: "Price" });
  async function expectSent(version, value) {
    await confirm(page, "Send the offer");
    expect(await seller.document()).toMatchObject({ version, values: { price: value } });
    await expect(buttonOf(page, `Approve version ${version}`)).toBeVisible();
    await buttonOf(page, "Make an offer").click();
  }

  await buttonOf(page, "Make an offer").click();
  await expect(price).toHaveAccessibleDescription(/^Read as 1\.1250 EUR/);
  await price.fill("12,50");
  await expect(price).toHaveAccessibleDescription(/^Read as 12\.5 EUR/);
  await expectSent(2, 12.5);

  await price.fill("1200");
  await price.hover();
  await page.mouse.wheel(0, 200);
  await expectSent(3, 1200);

  for (const [typed, objection] of [
    ["about 900", /Write one number in digits.*not yet one clear number/],
    ["50k", /at most 5\s000/],
    ["1,250", /Which do you mean\?.*not yet one clear number/],
  ]) {
    await price.fill(typed);
    await buttonOf(page, "Send the offer").click();
    await expect(price).toHaveAccessibleDescription(objection);
  }
  await expectAccessibleAtBothWidths(page, "number-question");
  await buttonOf(page, "1.25 EUR").click();
  await expect(price).toBeFocused();
  await expectSent(4, 1.25);
});

test("a budget with two readings is not saved, as a figure or as no budget", async ({ page, server }) => {
  const { owner, organizationId } = await signInAsOwner(page, server);
  const { appId } = (await owner.mutate("apps.create", { organizationId, name: "Market" })).body;
  await page.goto(`${server.url}/dashboard/apps/${appId}/settings`);
  const saved = [];
  page.on("request", (call) => call.url().includes("apps.update") && saved.push(call.postDataJSON().monthlyTokens));
  const budget = page.getByLabel("Tokens a month");
  async function save() {
    await buttonOf(page, "Save").click();
    await expect(page.getByText("Saved.")).toBeVisible();
  }

  await budget.fill("60k");
  await save();
  await budget.fill("50.000");
  await budget.press("Enter");
  await expect(budget).toHaveAttribute("aria-invalid", "true");
  await expect(page.getByText("Saved.")).toBeHidden();
  await buttonOf(page, "50 000").click();
  await save();
  expect(saved).toEqual([60_000, 50_000]);
});

test("in the lobby, a figure stays in question until it is settled, also across tabs", async ({ page, server }) => {
  await page.goto(server.url);
  await page.getByLabel("Message limit").fill("1.000");
  await openTab(page, "Link room");
  await openTab(page, "Seated room");
  await expect(page.getByLabel("Message limit")).toHaveValue("1.000");

  const form = page.getByRole("form", { name: "Reach an agreement" });
  const field = (label) => form.getByLabel(label, { exact: true });
  await field("What do you want to agree on?").fill("The car");
  await field("What should they call you?").fill("Seller");
  await buttonOf(form, "Add a term, such as a price").click();
  await field("Term").fill("Price");
  await field("From").fill("١٠٠٠");
  await field("To").fill("20.000");
  await form.getByRole("radio", { name: "Brief a hosted agent" }).check();
  await field("I want it").selectOption("As high as possible");
  await field("The least I would take").fill("12'500");
  await buttonOf(form, "Get the link to send").click();
  await expect(field("To")).toBeFocused();
  await expectAccessibleAtBothWidths(page, "number-lobby");
  await buttonOf(form, "20 000").click();

  const [opening, joining] = ["rooms.create", "rooms.join"].map((call) => page.waitForRequest(`**/${call}*`));
  await buttonOf(form, "Get the link to send").click();
  expect((await opening).postDataJSON().terms).toMatchObject([{ min: 1000, max: 20_000 }]);
  expect((await joining).postDataJSON().hosted.mandate).toMatchObject({ Price: { limit: 12_500 } });
});
