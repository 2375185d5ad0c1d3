import { Webhook } from "standardwebhooks";
import { expectAccessible } from "./support/accessibility";
import { expect, FAILED_REQUEST, test } from "./support/fixtures";
import { buttonOf, confirm, openTab, switchOf } from "./support/owner";
import { join, openLinkRoom } from "./support/rooms";

test.use({ expectedErrors: [FAILED_REQUEST] });

test("an owner adds a webhook, sees a delivery fail, mends the receiver and redelivers", async ({
  page,
  // A signature is checked against the real time, and the shared server's clock may be ahead.
  ownServer: server,
  receiver,
}) => {
  const [room, inbox] = [await openLinkRoom(server), receiver.inbox(503)];
  await page.goto(`${room.manageUrl}?tab=webhooks`);
  await buttonOf(page, "Add a webhook").click();
  await page.getByLabel("URL").fill("https://192.168.0.1/hook");
  await page.getByLabel("Headers").fill("X-Team: release: blue");
  await buttonOf(page, "Add the webhook").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toHaveText(
    "This must not name a private or reserved address.",
  );
  await expectAccessible(page, "webhook-form");
  await page.getByLabel("URL").fill(`${inbox.url}?key=hunter2`);
  const loseReply = async (route) => (await route.fetch()) && route.abort();
  await page.route("**/webhooks.create*", loseReply, { times: 1 });
  await buttonOf(page, "Add the webhook").click();
  await expect(page.getByText("1 of 5 in use.")).toBeAttached();
  await buttonOf(page, "Add the webhook").dblclick();
  await expect(page.getByRole("dialog")).toBeHidden();
  await openTab(page, "Coordination");
  await openTab(page, "Webhooks");
  await expect(page.getByText("1 of 5 in use.")).toBeVisible();
  const secret = await page.getByLabel("Signing secret", { exact: true }).inputValue();

  await (await join(server, room, "Reviewer")).say("The canary is red.");
  const card = page.getByRole("group", { name: `${inbox.url}?` });
  await expect(card).toHaveAccessibleName(`${inbox.url}?key=redacted`);
  const delivery = card.getByRole("listitem", { name: "Message 3" });
  await expect(delivery).toContainText(/Retrying.*HTTP 503.*Next retry/);
  await expect(card).toContainText("Failing");
  await delivery.locator("summary").click();
  await expectAccessible(page, "webhook-failing");

  inbox.answerWith(200);
  await buttonOf(delivery, "Redeliver").click();
  await expect(delivery).toContainText("Delivered");
  await expect(delivery.getByRole("listitem")).toContainText(["HTTP 503", "HTTP 200"]);
  await expect(card).toContainText("Healthy");
  const { body, headers } = inbox.received().at(-1);
  expect(new Webhook(secret).verify(body, headers)).toMatchObject({ content: "The canary is red." });

  await page.setViewportSize({ width: 375, height: 800 });
  await buttonOf(card, "I have saved it").click();
  await page.reload();
  await buttonOf(card, "Edit").click();
  await expect(page.getByLabel("Signing secret", { exact: true })).toBeHidden();
  await page.getByLabel("URL").fill(`${inbox.url}?v=2&key=redacted`);
  await page.getByLabel("Prompt").fill("Answer briefly.");
  await confirm(page, "Save");
  await buttonOf(card, "Rotate secret").click();
  await page.getByLabel("The old secret").selectOption("Signs too, for a day");
  await confirm(page, "Rotate the secret");
  const rotated = await page.getByLabel("Signing secret", { exact: true }).inputValue();
  await buttonOf(card, "Send a test").click();
  await expect(card.getByRole("listitem", { name: "webhook.test" })).toContainText("Delivered");
  const tested = inbox.received().at(-1);
  expect(new Webhook(rotated).verify(tested.body, tested.headers)).toMatchObject({ prompt: "Answer briefly." });
  expect(new Webhook(secret).verify(tested.body, tested.headers)).toMatchObject({ type: "webhook.test" });
  await expect(card).toContainText("The old secret signs too");
  expect(tested).toMatchObject({
    url: expect.stringMatching(/v=2&key=hunter2$/),
    headers: { "x-team": "release: blue" },
  });
  await expectAccessible(page, "webhook-phone");

  // It moves a tick after the click, which `check` does not wait for.
  await switchOf(page, "Lock webhooks to the owner").click();
  await expect(switchOf(page, "Lock webhooks to the owner")).toBeChecked();
  await expect.poll(async () => (await fetch(`${server.url}/${room.roomId}/webhooks`)).status).toBe(403);
  await buttonOf(card, "Disable").click();
  await confirm(page, "Disable the webhook");
  await expect(buttonOf(card, "Enable")).toBeVisible();
  await buttonOf(card, "Enable").click();
  await expect(buttonOf(card, "Disable")).toBeVisible();
  inbox.answerWith(410);
  await buttonOf(card, "Send a test").click();
  await expect(card).toContainText(/Disabled.*410 Gone/s);
  await buttonOf(card, "Delete").click();
  await confirm(page, "Delete the webhook");
  await expect(page.getByText("This room has no webhooks.")).toBeVisible();
});
