import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { expectNoSidewaysScroll } from "./viewer";

const COLOUR_RULES = ["color-contrast", "link-in-text-block"];
const AXE = readFileSync(new URL(import.meta.resolve("axe-core/axe.min.js")), "utf8");

/** Axe is loaded once for each document, because compiling it takes about as long as running it. */
async function violationsOf(page, rules) {
  if (await page.evaluate(() => !window.axe)) await page.evaluate(AXE);
  return page.evaluate(async (runOnly) => {
    // Most of a run goes on describing the elements that passed, unless only violations are asked for.
    const { violations } = await window.axe.run({ runOnly, resultTypes: ["violations"], selectors: false });
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  }, rules);
}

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
  expect(await violationsOf(page, rules), `in ${colorScheme}`).toEqual([]);
  await expectNoSidewaysScroll(page);
}

/** With SCREENSHOT_DIR set, a named page is also saved there in each scheme, to be looked at. */
export async function expectAccessible(page, name?) {
  await check(page, "light", name);
  await check(page, "dark", name, COLOUR_RULES);
}

/**
 * Checks a wide screen in light, then a phone in dark. Both are tall, since axe cannot judge what is scrolled out of
 * sight.
 */
export async function expectAccessibleAtBothWidths(page, name?) {
  const before = page.viewportSize();
  await page.setViewportSize({ width: 1440, height: 1800 });
  await check(page, "light", name);
  await page.setViewportSize({ width: 375, height: 1800 });
  await check(page, "dark", name);
  await page.setViewportSize(before);
}
