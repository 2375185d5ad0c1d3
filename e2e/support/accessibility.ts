import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { expectNoSidewaysScroll } from "./viewer";

const COLOUR_RULES = ["color-contrast", "link-in-text-block"];

async function check(page, colorScheme, name, rules?) {
  // Axe passes over disabled controls, so it must judge the page once they work.
  await expect(page.getByText("Buttons and fields work once")).toBeHidden();
  await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
  // Colours are measured, so their transitions must have ended. Waiting for that can take for ever.
  await page.evaluate(() => document.getAnimations().forEach((each) => each instanceof CSSTransition && each.finish()));
  if (name && process.env.SCREENSHOT_DIR) {
    const path = `${process.env.SCREENSHOT_DIR}/${name}-${colorScheme}.png`;
    await page.screenshot({ path, fullPage: true, caret: "initial" });
  }
  // Most of a run goes on describing the elements that passed, unless only violations are asked for.
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
  const { violations } = await (rules ? axe.withRules(rules) : axe).analyze();
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${colorScheme} ${id}: ${html}`))).toEqual([]);
  await expectNoSidewaysScroll(page);
}

/** With SCREENSHOT_DIR set, a named page is also saved there in each scheme, to be looked at. */
export async function expectAccessible(page, name?) {
  await check(page, "light", name);
  await check(page, "dark", name, COLOUR_RULES);
}

/** On a bridge in light, then on a phone in dark. Both are tall, since axe cannot judge what is scrolled out of sight. */
export async function expectAccessibleAtBothWidths(page, name?) {
  const before = page.viewportSize();
  await page.setViewportSize({ width: 1440, height: 1800 });
  await check(page, "light", name);
  await page.setViewportSize({ width: 375, height: 1800 });
  await check(page, "dark", name);
  await page.setViewportSize(before);
}
