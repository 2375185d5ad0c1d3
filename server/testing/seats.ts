import { expect } from "vitest";
import { browser } from "./accounts";
import { get, ok, post } from "./http";
import { signer } from "./signers";

/** The calls that a seat's person can make. Each is sent with the key of the seat's page. */
export function seatPage(server, room, seatUrl, client = browser(server)) {
  const key = seatUrl.split("/").at(-1);
  const headers = { authorization: `Bearer ${key}` };
  const act = (path, input) => client.mutate(path, { roomId: room.id, ...input }, headers);
  const open = () => ok(client.query("seats.open", {}, headers));
  return {
    key,
    act,
    open,
    /** Waits until `pick` finds something on the seat's page. */
    async until(pick) {
      let page;
      await expect.poll(async () => Boolean(pick((page = await open()))), { interval: 50, timeout: 45_000 }).toBe(true);
      return page;
    },
    tell: (content, answers) => act("corner.tell", { content, answers }),
    approve: (version) => act("documents.approve", { version }),
  };
}

/** Takes a seat for a hosted voice, and gives its page. */
export async function hostedSeat(server, room, displayName, hosted, more) {
  const { seatUrl } = await ok(post(`${room.api}/join`, { displayName, hosted, ...more }));
  return seatPage(server, room, seatUrl);
}

export const documentOf = (room) => ok(get(`${room.api}/document`));

/** An agent's calls on the document. A version is based on the current one. */
export function drafter(room, { token }) {
  const { write, approve } = signer(room, { token });
  return { write: async (fields) => write((await room.view()).documentVersion ?? 0, fields), approve };
}
