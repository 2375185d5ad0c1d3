import { expectAccessibleAtBothWidths } from "./support/accessibility";
import { expect, test } from "./support/fixtures";
import { buttonOf, confirm } from "./support/owner";
import { apiOf } from "./support/rooms";
import { partOf, takeSeat } from "./support/seats";

test.use({ timezoneId: "Asia/Kolkata" });

const HOUR = 3_600_000;
const KOLKATA_OFFSET = 5.5 * HOUR;

test("a person holds their own agent to a limit, in a room with a deadline and two offers", async ({
  page,
  ownServer: server,
}) => {
  const deadline = Math.ceil(Date.now() / 60_000) * 60_000 + HOUR;
  await page.goto(server.url);
  const form = page.getByRole("form", { name: "Reach an agreement" });
  const field = (label) => form.getByLabel(label, { exact: true });
  await field("What do you want to agree on?").fill("The flat");
  await field("What should they call you?").fill("Tenant");
  await buttonOf(form, "Add a term, such as a price").click();
  for (const [label, text] of Object.entries({ Term: "Rent", From: "900", To: "1800" })) await field(label).fill(text);
  await form.getByLabel("Most offers").fill("2");
  await form.getByRole("radio", { name: "Send my own agent" }).check();
  await form.getByLabel("Hold it to my limits").check();
  await field("I want it").selectOption("As low as possible");
  await field("The most I would accept").fill("1400");

  await form.getByLabel("Deadline").fill(new Date(deadline + KOLKATA_OFFSET).toISOString().slice(0, 16));
  await expectAccessibleAtBothWidths(page, "limits-lobby");
  const handingOver = page.waitForResponse("**/seats.setVoice*");
  await buttonOf(form, "Get the link to send").click();
  const invite = await (await handingOver).text();
  const [[token], [, roomId]] = [/plr_[\w-]+/.exec(invite), /rooms\/([\da-f-]{36})/.exec(invite)];
  expect(invite).toContain(`It closes at ${new Date(deadline).toISOString()}`);
  await expect(page.getByRole("list", { name: "Limits of the room" })).toContainText("2 of 2 offers left");

  const landlord = await takeSeat(server, { roomId }, "Landlord");
  await landlord.write(0, { values: { Rent: 1600 } });
  const offer = (Rent) => apiOf(server, token).documents.write.mutate({ roomId, baseVersion: 1, values: { Rent } });
  await expect(offer(1500)).rejects.toThrow("past a limit");
  const stopped = partOf(page, "Your agent was stopped");
  await expect(stopped).toContainText('offer Rent "1500"');
  await expectAccessibleAtBothWidths(page, "limits-stopped");
  await buttonOf(stopped, "Change my limits").click();
  await page.getByLabel("The most I would accept").fill("1450");
  await confirm(page, "Save my limits");
  await expect(stopped).toBeHidden();

  await buttonOf(page, "Make an offer").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("textbox", { name: "Rent" }).fill("1500");
  await expect(dialog).toContainText("Rent is 1500, and your limit is 1450.");
  await expectAccessibleAtBothWidths(page, "limits-offer");
  await confirm(page, "Send the offer");
  await expect(page.getByText("No offers are left")).toBeVisible();
  await expect(buttonOf(page, "Make an offer")).toBeHidden();
  await expect(buttonOf(page, "Approve version 2")).toBeEnabled();

  await page.clock.setSystemTime(deadline - 10 * 60_000);
  await page.reload();
  await expect(page.getByText("This room closes in 10 minutes.")).toBeVisible();
  await expectAccessibleAtBothWidths(page, "limits-deadline");
  await server.advanceClock(2 * HOUR);
  await expect(page.getByText("Closed at its deadline").first()).toBeVisible();
  await expect(buttonOf(page, "Approve version 2")).toBeHidden();
});
