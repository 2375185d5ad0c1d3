import { expectAccessibleAtBothWidths } from "./support/accessibility";
import { signInAsOwner } from "./support/accounts";
import { expect, FAILED_REQUEST, test } from "./support/fixtures";
import { buttonOf } from "./support/owner";
import { openLinkRoom } from "./support/rooms";

test.use({ expectedErrors: [FAILED_REQUEST] });

async function openRecordForm(page, server) {
  const room = await openLinkRoom(server);
  await page.goto(`${room.manageUrl}?tab=coordination`);
  await buttonOf(page.getByRole("region", { name: "Published record" }), "Propose").click();
  return page.getByRole("dialog");
}

/** Does what makes the browser ask, answers it, and gives the kind of question. */
async function answer(page, reply, act) {
  const asked = page.waitForEvent("dialog").then((question) => question[reply]().then(() => question.type()));
  await act();
  return asked;
}

test("a double click sends a form once, whether the answer is quick or slow", async ({ page, server }) => {
  await signInAsOwner(page, server);
  await page.goto(`${server.url}/dashboard/members`);
  const create = buttonOf(page, "Create invitation");
  const invitations = page.getByRole("list", { name: "Open invitations" }).getByRole("listitem");
  let sent = 0;
  page.on("request", (request) => (sent += Number(request.url().includes("accounts.invite"))));

  await create.hover();
  await expect(create).toBeEnabled();
  await page.mouse.down();
  await page.mouse.up();
  await expect(invitations).toHaveCount(1);
  await expect(create).toBeEnabled();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });

  await page.getByLabel("Who it is for").fill("Second");
  await create.evaluate(({ form }) => [form.requestSubmit(), form.requestSubmit()]);
  await expect(invitations.filter({ hasText: "Second" })).toHaveCount(1);
  expect(sent).toBe(2);
});

test("a failed save keeps the input, which can then be sent again", async ({ page, server }) => {
  await signInAsOwner(page, server);
  await page.goto(`${server.url}/dashboard/tokens`);
  await page.getByLabel("Token name").fill("Release agent");
  await page.getByLabel("Expires").selectOption("Never");
  await page.getByRole("checkbox", { name: "msg:write" }).uncheck();
  await page.route("**/*tokens.create*", (route) => route.abort(), { times: 1 });
  await buttonOf(page, "Create token").click();
  await expect(page.getByRole("main").getByRole("alert")).toContainText("could not be reached");
  await expect(page.getByLabel("Token name")).toHaveValue("Release agent");
  await expect(page.getByRole("checkbox", { name: "msg:write" })).not.toBeChecked();

  const request = page.waitForRequest("**/*tokens.create*");
  await buttonOf(page, "Create token").click();
  expect((await request).postDataJSON()).toMatchObject({
    name: "Release agent",
    scopes: ["msg:read"],
    expiresInDays: null,
  });
  await expect(page.getByLabel("Token name")).toHaveValue("");
});

test("a refusal stands beside its field, from the page or the server, and names no API field", async ({
  page,
  server,
}) => {
  await page.addInitScript(() =>
    addEventListener("securitypolicyviolation", (event) => console.error(event.blockedURI)),
  );
  const form = await openRecordForm(page, server);
  const field = (label) => form.getByLabel(label, { exact: true });
  await field("Title").fill("Release on Friday");
  await field("What is decided").fill("Ship at noon.");
  await field("Approvers").fill(`QA agent\n${"x".repeat(300)}`);
  await buttonOf(form, "Propose").click();
  await expect(field("Approvers")).toHaveAccessibleDescription(
    /^This must have at most \d+ characters, and has 300\.$/,
  );
  await expect(field("Approvers")).toBeFocused();
  await expectAccessibleAtBothWidths(page, "form-refusal");

  await field("Kind").selectOption("Request");
  await expect(field("Title")).toHaveValue("");
  await field("Kind").selectOption("Decision");
  await expect(field("Title")).toHaveValue("Release on Friday");

  await field("Approvers").fill("QA agent");
  await field("Lines cited").fill("1, 99");
  await buttonOf(form, "Propose").click();
  await expect(field("Lines cited")).toHaveAttribute("aria-invalid", "true");
  await expect(form.getByRole("alert")).not.toContainText(/[`_]|source/);
});

test("Escape, Back and a reload ask before they throw typed text away", async ({ page, server }) => {
  const form = await openRecordForm(page, server);
  const escape = () => page.keyboard.press("Escape");
  await escape();
  await expect(form).toBeHidden();
  await buttonOf(page, "Propose").click();
  await form.getByLabel("Title").fill("Half a thought");
  for (let times = 0; times < 3; times++) expect(await answer(page, "dismiss", escape)).toBe("confirm");
  await expect(form.getByLabel("Title")).toHaveValue("Half a thought");
  await answer(page, "accept", escape);
  await expect(form).toBeHidden();

  await signInAsOwner(page, server);
  await page.goto(`${server.url}/dashboard/members`);
  await expect(buttonOf(page, "Create invitation")).toBeEnabled();
  await page.getByRole("link", { name: "Tokens" }).click();
  const name = page.getByLabel("Token name");
  const back = () => page.evaluate(() => history.back());
  await name.pressSequentially("Half");
  expect(await answer(page, "dismiss", back)).toBe("confirm");
  expect(await answer(page, "dismiss", () => page.evaluate(() => void setTimeout(() => location.reload())))).toBe(
    "beforeunload",
  );
  await name.press("End");
  await name.press("!");
  await expect(name).toHaveValue("Half!");
  await answer(page, "accept", back);
  await expect(page).toHaveURL(/members$/);
});
