import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { organization } from "../server/testing/accounts";
import { startMailServer } from "../server/testing/notices";
import { startServer } from "../server/testing/server";
import { expect, test } from "./support/fixtures";
import { buttonOf } from "./support/owner";
import { openLinkRoom } from "./support/rooms";
import { otherDevice } from "./support/seats";

/** Gets as far as the forgotten password, and gives the address of the claim. */
async function startClaim(page, server) {
  const claimUrl = `${(await openLinkRoom(server)).manageUrl}/claim`;
  await page.goto(claimUrl);
  await page.getByRole("link", { name: "I have an account" }).click();
  await page.getByRole("link", { name: "Forgot your password?" }).click();
  await expect(page.getByRole("heading", { name: "Forgot your password?" })).toBeVisible();
  await expect(page.getByRole("link", { name: "Sign in" })).toHaveAttribute("href", /claim$/);
  return claimUrl;
}

async function setPassword(page, link) {
  await page.goto(link);
  await page.getByLabel("New password").fill("a quite different one");
  await buttonOf(page, "Set password").click();
}

test("a mailed reset link leads back to the claim on any device, and does not show it", async ({ page, browser }) => {
  const mail = await startMailServer();
  const server = await startServer({ env: mail.env });
  const phone = await otherDevice(browser);
  try {
    const { email } = (await organization(server)).owner;
    const claimUrl = await startClaim(page, server);
    await page.getByLabel("E-mail").fill(email);
    await buttonOf(page, "Mail me a link").click();
    const link = () => mail.mailsTo(email).find((each) => each.link.includes("reset-password"))?.link;
    await expect.poll(link).toBeTruthy();
    expect(link()).not.toContain(claimUrl.split("/").at(-2));

    await phone.goto(link().slice(0, -10));
    await expect(phone.getByRole("heading", { name: "Choose a new password" })).toBeVisible();
    await setPassword(phone, link());
    await expect(phone).toHaveURL(claimUrl);
  } finally {
    await Promise.all([page.close(), phone.close()]);
    await server.stop();
    mail.stop();
  }
});

test("without mail, the operator's reset link leads back to the claim too", async ({ page, ownServer: server }) => {
  const { email } = (await organization(server)).owner;
  const claimUrl = await startClaim(page, server);
  // The page notes the way back once its script has loaded, long before an operator could answer.
  await expect(page.getByRole("radio", { name: "Dark" })).toBeEnabled();
  const command = ["dist/parlour.mjs", "admin", "reset-link", "--email", email];
  const { stdout } = await promisify(execFile)(process.execPath, command, { env: server.env });
  await setPassword(page, server.url + /\/reset-password\/[\w-]+/.exec(stdout)[0]);
  await expect(page).toHaveURL(claimUrl);
});
