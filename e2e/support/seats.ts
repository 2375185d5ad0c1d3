import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { apiOf } from "./rooms";

export const partOf = (page, name) => page.getByRole("group", { name, exact: true });
export const talksOf = (page) => partOf(page, "The talks").getByRole("log");
export const editorOf = (page) => page.getByRole("textbox", { name: "Text", exact: true });

/** Takes a seat, and acts for it: with its token if an agent speaks, and otherwise with the key of its page. */
export async function takeSeat(server, { roomId }, displayName, details = {}) {
  const joined = await apiOf(server).rooms.join.mutate({ roomId, displayName, voice: "person", ...details });
  const token = joined.participantToken ?? joined.seatUrl.split("/").at(-1);
  const api = apiOf(server, token);
  return {
    ...joined,
    api,
    token,
    say: (content) => api.messages.post.mutate({ roomId, content }),
    write: (baseVersion, fields) => api.documents.write.mutate({ roomId, baseVersion, ...fields }),
    approve: (version) => api.documents.approve.mutate({ roomId, version }),
    document: () => api.documents.get.query({ roomId }),
    leave: () => api.rooms.leave.mutate({ roomId }),
    async upload(name, body) {
      const request = { method: "POST", body, headers: { authorization: `Bearer ${token}` } };
      return (await (await fetch(`${server.url}/api/v1/rooms/${roomId}/files?name=${name}`, request)).json()).id;
    },
  };
}

/** Ends once the page's controls work. It is the page's script that makes the browser remember the seat. */
export async function openSeat(page, { seatUrl }) {
  await page.goto(seatUrl);
  await expect(partOf(page, "The talks")).toBeVisible();
  await expect(page.getByRole("button", { name: "Your seat", exact: true })).toBeEnabled();
}

/** The server acts on the next such call, and its answer never arrives. */
export const loseAnswerTo = (page, procedure) =>
  page.route(`**/${procedure}*`, (route) => route.fetch().then(() => route.abort()), { times: 1 });

/** A page in another browser, which shares no storage with the test's own. */
export async function otherDevice(browser) {
  const context = await browser.newContext({ viewport: { width: 375, height: 800 } });
  return context.newPage();
}

export async function downloadBy(page, control) {
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return readFile(await download.path(), "utf8");
}
