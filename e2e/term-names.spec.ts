import { expect, test } from "./support/fixtures";
import { buttonOf } from "./support/owner";
import { apiOf } from "./support/rooms";
import { partOf, takeSeat } from "./support/seats";

test("terms with everyday names are typed, explained, bargained over and filled in", async ({
  page,
  server,
  expectedErrors,
}) => {
  test.slow();
  expectedErrors.push(/Failed to load resource/);
  const keys = ["Max. price (€)", "Tenant's deposit"];
  const fieldOf = (place, label) => partOf(page, `Term ${place + 1}`).getByLabel(label, { exact: true });
  await page.goto(server.url);
  await page.getByLabel("What do you want to agree on?").fill("The flat on Mill Lane");
  await page.getByLabel("What should they call you?").fill("Tenant");
  for (const place of keys.keys()) {
    await page.getByRole("button", { name: /^Add (a|another) term/ }).click();
    for (const [label, value] of Object.entries({ Term: keys[place], From: "100", To: "900" })) {
      await fieldOf(place, label).fill(value);
    }
  }
  await page.getByRole("radio", { name: "Brief a hosted agent" }).check();
  await page.getByLabel("I want it").first().selectOption("As low as possible");
  await page.getByLabel("I want it").last().selectOption("It does not matter to me");
  await page.getByLabel(/^The most I would/).fill("500");
  const hope = page.getByLabel("What I hope for");
  await hope.fill("600");
  const send = () => buttonOf(page, "Get the link to send").click();

  await fieldOf(1, "Term").fill("{deposit}");
  await send();
  await expect(fieldOf(1, "Term")).toHaveAccessibleDescription("This must not hold braces or backticks.");
  await fieldOf(1, "Term").fill(keys[1]);
  await send();
  await expect(hope).toHaveAccessibleDescription(/This must be at most “The most I would/);
  await hope.fill("300");
  await send();

  const room = { roomId: (await page.getByRole("textbox", { name: "Link to send" }).inputValue()).split("/").at(-1) };
  const landlord = await takeSeat(server, room, "Landlord");
  const text = "Pay {{Max. price (€)}}, and {{Tenant’s deposit}} down.";
  await landlord.write(0, { text, values: { [keys[0]]: 900, [keys[1]]: 200 } });
  const newest = () => apiOf(server).documents.get.query(room);
  await expect.poll(async () => (await newest()).author).toBe("Tenant");
  const { values, text: filled } = await newest();
  expect(values[keys[0]]).toBeLessThanOrEqual(500);
  expect(filled).toBe(`Pay ${values[keys[0]]}, and ${values[keys[1]]} down.`);
});
