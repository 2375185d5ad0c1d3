import { launchBrowser } from "./browser";
import { openPair } from "./client";
import { medians, withServer, type Table } from "./measure";

const SIZES = [20, 2000];
const LOADS = 24;

/** From the address to the newest message on the screen, in a page that has hydrated. */
export async function benchViewer(): Promise<Table> {
  const browser = await launchBrowser();
  const page = await browser.newPage();
  const table = await withServer({}, async (server) => {
    const loads = [];
    for (const size of SIZES) {
      const room = await openPair(server);
      // One short of the cap, which would close the room.
      for (let n = 1; n < size; n++) await room.say(n);
      const newest = `#line-${size + 1}`;
      loads.push(async () => {
        await page.goto(room.url, { waitUntil: "commit" });
        await page.waitForFunction((selector) => {
          const box = document.querySelector(selector)?.getBoundingClientRect();
          const isLive = document.querySelector("[aria-label=Connection]")?.textContent === "Live";
          return isLive && box && box.bottom > 0 && box.top < innerHeight;
        }, newest);
      });
    }
    const [short = NaN, long = NaN] = await medians(LOADS, loads);
    return { "newest message shown": { "20 messages (ms)": short, "2,000 messages (ms)": long, ratio: long / short } };
  });
  await browser.close();
  return table;
}
