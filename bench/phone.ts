import { gzipSync } from "node:zlib";
import type { Browser, Page } from "@playwright/test";
import type { JoinedRoom } from "../server/room/room.types";
import { launchBrowser } from "./browser";
import { call, openPair } from "./client";
import { withServer, type Table } from "./measure";
import { contractOf } from "./wide/inputs";

/** Lighthouse slows a desktop's processor this many times to stand for a mid-range phone. */
const SLOWDOWN = 4;
const PHONE = { viewport: { width: 375, height: 760 }, isMobile: true, hasTouch: true };
const TYPED = "We would rather pay within sixty days.";

/** The gzipped size of all the script that a page has fetched by the time it is still, also what it loads on demand. */
async function scriptKiB(browser: Browser, address: string): Promise<number> {
  const page = await browser.newPage(PHONE);
  const bodies: Promise<Buffer>[] = [];
  page.on("response", (reply) => reply.request().resourceType() === "script" && bodies.push(reply.body()));
  await page.goto(address);
  await page.waitForTimeout(2000);
  const bytes = (await Promise.all(bodies)).reduce((sum, body) => sum + gzipSync(body).length, 0);
  await page.close();
  return bytes / 1024;
}

/** The browser reports only tasks of over 50 ms, so this gives 0 if there was none. */
async function longestTaskMs(page: Page, act: () => Promise<unknown>): Promise<number> {
  const watch = await page.evaluateHandle(() => {
    const took = [0];
    new PerformanceObserver((list) => took.push(...list.getEntries().map(({ duration }) => duration))).observe({
      type: "longtask",
    });
    return took;
  });
  await act();
  await page.waitForTimeout(1000);
  return Math.max(...(await watch.jsonValue()));
}

async function tasksOnSeat(browser: Browser, seatUrl: string): Promise<Table[string]> {
  const page = await browser.newPage(PHONE);
  await page.goto(seatUrl);
  await page.getByRole("button", { name: "Outline" }).waitFor();
  await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
  const scrolling = await longestTaskMs(page, async () => {
    for (let n = 0; n < 60; n++) await page.mouse.wheel(0, 2000);
  });
  await page.getByRole("textbox").first().focus();
  const message = await longestTaskMs(page, () => page.keyboard.type(TYPED, { delay: 60 }));
  await page.getByRole("button", { name: "Edit the text" }).click();
  await page.getByRole("dialog").getByRole("textbox").first().focus();
  await page.waitForTimeout(3000);
  const editor = await longestTaskMs(page, () => page.keyboard.type(TYPED, { delay: 60 }));
  await page.close();
  return { "scrolling (ms)": scrolling, "typing a message (ms)": message, "typing in the editor (ms)": editor };
}

/** What the pages cost a phone: their script, and the longest task while a person works on a long contract. */
export async function benchPhone(): Promise<Table> {
  const browser = await launchBrowser();
  const table = await withServer({}, async (server) => {
    async function roomWith(pages: number): Promise<{ viewerUrl: string; seatUrl: string }> {
      const { api, viewerUrl, say, tokens } = await openPair(server, { maxParticipants: 3 });
      for (let n = 0; n < 20; n++) await say(n);
      const { seatUrl } = await call<JoinedRoom>(`${api}/join`, { json: { displayName: "C", voice: "person" } });
      const json = { baseVersion: 0, text: contractOf(pages) };
      await call(`${api}/document`, { method: "PUT", json, token: tokens[0] });
      return { viewerUrl, seatUrl };
    }
    const [short, long] = [await roomWith(0), await roomWith(50)];
    const rows: Table = {};
    for (const [name, address] of Object.entries({ lobby: server.url, viewer: short.viewerUrl, seat: short.seatUrl }))
      rows[name] = { "gzipped script (KiB)": await scriptKiB(browser, address) };
    return { ...rows, "longest task at 50 pages": await tasksOnSeat(browser, long.seatUrl) };
  });
  await browser.close();
  return table;
}
