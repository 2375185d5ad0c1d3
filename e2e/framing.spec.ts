import { spawn } from "node:child_process";
import { once } from "node:events";
import { organization } from "../server/testing/accounts";
import { ok, post } from "../server/testing/http";
import { expectAccessible } from "./support/accessibility";
import { signInAsOwner } from "./support/accounts";
import { expect, test } from "./support/fixtures";

test.use({ viewport: { width: 1280, height: 900 } });

test("the example site frames a side's page as its own, with no cookie or storage, and hears of the deal", async ({
  page,
  ownServer: server,
}) => {
  const { owner, organizationId } = await organization(server);
  const { appId } = await ok(owner.mutate("apps.create", { organizationId, name: "Market" }));
  const { key } = await ok(
    owner.mutate("apps.keys.create", { appId, name: "Site", scopes: ["rooms:read", "rooms:write"] }),
  );
  const env = { ...process.env, PARLOUR_URL: server.url, PARLOUR_KEY: key, SITE_PORT: "0" };
  const site = spawn(process.execPath, ["--import", "tsx", "examples/marketplace-site.ts"], { env });
  try {
    const [origin] = /http\S+/.exec(String(await once(site.stdout, "data")));
    // This is what a browser does where third parties may store nothing.
    await page.addInitScript(() => {
      const refuse = () => {
        throw new DOMException("Access is denied.", "SecurityError");
      };
      for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get: refuse });
    });
    await page.goto(origin);
    const frame = page.frameLocator("iframe");
    await expect(frame.getByRole("banner").first()).toHaveText("Piano Market Back to Piano Market");
    await expect(page.getByRole("status")).toHaveText("It is your turn.");
    await frame.getByRole("button", { name: /^Approve version/ }).click();
    await expect(page.getByRole("status")).toHaveText("You have a deal.");
    if (process.env.SCREENSHOT_DIR) await page.screenshot({ path: `${process.env.SCREENSHOT_DIR}/framed.png` });
    await expect(frame.locator("a[href^='/']:not([download], [href^='/api/']):visible")).toHaveCount(0);
    expect(await page.context().cookies()).toEqual([]);

    const seatUrl = await page.locator("iframe").getAttribute("src");
    await frame.getByRole("link", { name: "Back to Piano Market" }).click();
    await expect(page).toHaveURL(/\?room_id=[\w-]+&side=buyer$/);

    // Even a colour as pale as yellow is made readable.
    await ok(post(`${server.url}/v1/framing`, { origins: [], name: "Pale", color: "#ff0" }, { token: key }));
    await page.goto(seatUrl);
    await expectAccessible(page, "framed-alone");
  } finally {
    site.kill();
  }
});

test("an admin says in the dashboard who may frame the pages", async ({ page, ownServer: server }) => {
  const { owner, organizationId } = await signInAsOwner(page, server);
  const { appId } = await ok(owner.mutate("apps.create", { organizationId, name: "Market" }));
  await page.goto(`${server.url}/dashboard/apps/${appId}/settings`);
  const [sites, save] = [
    page.getByLabel("Sites that may frame them"),
    page.getByRole("button", { name: "Save the pages’" }),
  ];
  await sites.fill("shop.example.com");
  await save.click();
  await expect(page.getByText("must be an https address")).toBeVisible();
  await sites.fill("https://shop.example.com/\r\nhttps://m.example.com");
  await save.click();
  await expect(page.getByRole("button", { name: "Reset", exact: true })).toBeVisible();
  expect((await ok(owner.query("hosted.framing.get", { appId }))).framing).toMatchObject({
    origins: ["https://shop.example.com", "https://m.example.com"],
    name: "Market",
  });
  await expectAccessible(page, "framing-setting");
});
