import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { organization, PASSWORD, person } from "../server/testing/accounts";
import { startMailServer } from "../server/testing/notices";
import { startServer } from "../server/testing/server";
import { expectAccessibleAtBothWidths } from "./support/accessibility";
import { expect, FAILED_REQUEST, test } from "./support/fixtures";
import { buttonOf } from "./support/owner";

let mail, server, folder;
test.beforeAll(async () => {
  [mail, folder] = [await startMailServer(), mkdtempSync(join(tmpdir(), "parlour-backups-"))];
  server = await startServer({
    env: { ...mail.env, BACKUP_DIR: folder, GUEST_QUOTA: "1GiB", OPERATOR_CONTACT: "it@example.org" },
  });
});
test.afterAll(async () => {
  await server.stop();
  mail.stop();
  rmSync(folder, { recursive: true });
});

async function linkTo(address, page) {
  const link = () => mail.mailsTo(address).find((each) => each.link.includes(page))?.link;
  await expect.poll(link).toBeTruthy();
  return link();
}

test("a person with an international address confirms it, and resets a forgotten password", async ({ page }) => {
  test.slow();
  const address = "r&d@bücher.example";
  await page.goto(`${server.url}/sign-up`);
  await page.getByLabel("Name", { exact: true }).fill("Research");
  await page.getByLabel("E-mail").pressSequentially(address);
  await page.getByLabel("Password", { exact: true }).fill(PASSWORD);
  await buttonOf(page, "Create account").click();
  await page.waitForURL(/dashboard/);
  await page.goto(await linkTo(address, "confirm-address"));
  await buttonOf(page, "Confirm this address").click();
  await expect(page.getByText("Your address is confirmed.")).toBeVisible();

  await page.context().clearCookies();
  await page.goto(`${server.url}/sign-in`);
  await page.getByRole("link", { name: "Forgot your password?" }).click();
  await expect(page.getByText("ask it@example.org for a reset link")).toBeVisible();
  await page.getByLabel("E-mail").fill(address);
  await buttonOf(page, "Mail me a link").click();
  await expect(page.getByText("a link is on its way")).toBeVisible();
  await expectAccessibleAtBothWidths(page, "forgot-password");
  const link = await linkTo(address, "reset-password");
  await page.goto(link);
  await page.getByLabel("New password").fill("a quite different one");
  await expectAccessibleAtBothWidths(page, "reset-password");
  await buttonOf(page, "Set password").click();
  await page.waitForURL(/dashboard/);
  await page.goto(link);
  await expect(page.getByRole("heading", { name: "This link no longer works" })).toBeVisible();
});

test("a named operator backs up, suspends an account and erases a room, and finds it all in the log", async ({
  page,
  expectedErrors,
}) => {
  test.slow();
  expectedErrors.push(FAILED_REQUEST);
  const [{ owner }, other] = [await organization(server), await person(server, "Spammer")];
  const opened = await fetch(`${server.url}/`, {
    method: "POST",
    body: JSON.stringify({ author: "A", content: "Spam" }),
  });
  const { watch_url: reported } = await opened.json();
  await page
    .context()
    .addCookies([
      { name: "parlour_session", value: /parlour_session=([^;]+)/.exec(owner.cookie())[1], url: server.url },
    ]);
  expect((await page.goto(`${server.url}/admin`)).status()).toBe(404);
  await promisify(execFile)(process.execPath, ["dist/parlour.mjs", "admin", "grant-admin", "--email", owner.email], {
    env: server.env,
  });

  await page.goto(`${server.url}/admin`);
  await expect(page.getByRole("row", { name: /All guests/ })).toContainText("of 1 GiB");
  await expectAccessibleAtBothWidths(page, "admin");
  await buttonOf(page, "Back up now").click();
  await expect(page.getByText("Today’s backup is written anew.")).toBeVisible({ timeout: 30_000 });
  rmSync(folder, { recursive: true });
  writeFileSync(folder, "A file in the folder's place");
  await buttonOf(page, "Back up now").click();
  await expect(page.getByText(/The backup failed.*file already exists/)).toBeVisible();
  await expectAccessibleAtBothWidths(page, "admin-failed-backup");
  rmSync(folder);
  mkdirSync(folder);

  await page.getByRole("link", { name: "Accounts" }).click();
  const row = page.getByRole("listitem", { name: "Spammer" });
  await buttonOf(row, "Reset link").click();
  await buttonOf(page, "Make the link").click();
  await expect(page.getByText(`It sets the password of ${other.email}`)).toBeVisible();
  await buttonOf(row, "Suspend").click();
  await buttonOf(page, "Suspend the account").click();
  await expect(row.getByText("Suspended", { exact: true })).toBeVisible();
  const own = page.getByRole("listitem").filter({ hasText: owner.email });
  await expect(own.getByRole("button")).toHaveText(["Reset link", "New password"]);
  await buttonOf(own, "New password").click();
  await expect(page.getByText("You stay signed in here")).toBeVisible();
  await buttonOf(page, "Replace the password").click();
  await expect(page.getByText(`It signs in as ${owner.email}`)).toBeVisible();
  await expectAccessibleAtBothWidths(page, "admin-accounts");

  await page.getByRole("link", { name: "Actions" }).click();
  await page.getByLabel("Room", { exact: true }).fill(reported);
  await page.getByLabel("What to do").selectOption({ label: "Erase it" });
  await buttonOf(page, "Apply").click();
  await buttonOf(page, "Erase the room").click();
  await expect(page.getByText("The room is erased.")).toBeVisible();
  await expectAccessibleAtBothWidths(page, "admin-actions");

  await page.getByRole("link", { name: "Audit log" }).click();
  await expect(page.getByRole("list", { name: "Actions" }).locator("code")).toHaveText([
    "delete-room",
    "reset-password",
    "suspend-user",
    "reset-link",
    "backup (failed)",
    "backup",
    "grant-admin",
  ]);
  await expectAccessibleAtBothWidths(page, "admin-log");
});
