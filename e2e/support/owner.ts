import { expect } from "@playwright/test";

export const buttonOf = (within, name) => within.getByRole("button", { name, exact: true });
export const switchOf = (page, name) => page.getByRole("switch", { name });

export async function openTab(page, name) {
  await page.getByRole("tab", { name }).click();
  await expect(page.getByRole("tabpanel", { name })).toBeVisible();
}

export async function confirm(page, verb) {
  await buttonOf(page.getByRole("dialog"), verb).click();
  await expect(page.getByRole("dialog")).toBeHidden();
}

/** Opens an action's curl command, and returns what its button copies. */
export async function copyCommand(page, label, within = page) {
  const call = within.getByRole("group", { name: label, exact: true, includeHidden: true });
  if (await call.isHidden()) await call.locator("xpath=ancestor::details/summary").click();
  await call.getByRole("button").click();
  await expect(call).toContainText("Copied");
  const command = await page.evaluate(() => navigator.clipboard.readText());
  expect(await call.locator("pre").textContent()).toBe(command);
  return command;
}
