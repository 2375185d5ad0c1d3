import { expect } from "vitest";
import { browser } from "./accounts";
import { ok, post } from "./http";
import { pushDevice } from "./notices";
import { takeLink } from "./signers";

export const callsWith = (server, token, roomId) => (path, input) =>
  browser(server)[path.endsWith(".list") ? "query" : "mutate"](
    path,
    { roomId, ...input },
    { authorization: `Bearer ${token}` },
  );

/** Takes a seat, and gives the calls of its page and its agent. */
export async function sitDown({ server, receiver }, room, displayName, fields) {
  const joined = await ok(post(`${room.api}/join`, { displayName, ...fields }));
  const seatUrl = joined.participantToken ? await takeLink(server, joined.seatUrl) : joined.seatUrl;
  const key = seatUrl.split("/").at(-1);
  const [page, agent] = [callsWith(server, key, room.id), callsWith(server, joined.participantToken, room.id)];
  const channels = async () => (await ok(page("notices.list"))).channels;
  return {
    ...{ ...joined, seatUrl, key, page, agent, channels },
    ask: (content = "A private question") => ok(agent("corner.ask", { content })),
    async device(device = pushDevice(receiver.inbox(201))) {
      await ok(page("notices.addPush", device.subscription));
      return { ...device, texts: () => device.notes().map(({ text }) => text) };
    },
    /** Resolves once the server has dealt with every notice that is due. */
    settled: () => expect.poll(async () => (await channels()).some(({ isSending }) => isSending)).toBe(false),
  };
}
