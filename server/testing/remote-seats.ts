import { afterAll, expect } from "vitest";
import { startA2aSite } from "./a2a-agent";
import { useHostedServer } from "./hosted";
import { ok, post } from "./http";
import { seatedRoom } from "./rooms";
import { drafter, seatPage } from "./seats";

export const AGENT_KEY = "Bearer key-of-the-remote-agent";

/** A server that may call two sites of A2A agents, for the tests of a file. */
export function useRemoteAgents(env = {}) {
  const [site, otherSite] = [{}, {}];
  const hosted = useHostedServer(async () => {
    for (const each of [site, otherSite]) Object.assign(each, await startA2aSite());
    return { OUTBOUND_ALLOW_HOSTS: `${site.host}, ${otherSite.host}`, ...env };
  });
  const { server } = hosted;
  afterAll(() => {
    for (const each of [site, otherSite]) each.stop?.();
    expect(server.output()).not.toContain(AGENT_KEY);
  });

  /** A room in which Bo is a plain agent, and the server calls `agent` for Ada. */
  async function roomWith(agent, { settings, ...fields } = {}) {
    const room = await seatedRoom(server, settings);
    const bo = await room.join("Bo");
    const a2a = { url: agent.url, headers: { Authorization: AGENT_KEY } };
    const joined = await ok(post(`${room.api}/join`, { displayName: "Ada", a2a, ...fields }));
    const ada = seatPage(server, room, joined.seatUrl);
    const said = async () =>
      (await room.log())
        .filter(({ role, author }) => role === "participant" && author === "Ada")
        .map(({ content }) => content);
    return {
      room,
      joined,
      ada,
      bo: { ...bo, ...drafter(room, bo) },
      said,
      /** Gives the seat's page once the agent's turn is over. With `hurry`, it skips the waits between tries. */
      async settled({ hurry = false } = {}) {
        let page;
        const isOver = async () => {
          page = await ada.open();
          if (hurry && Date.parse(page.hosted.call?.at) > Date.now()) await ada.act("seats.tryNow");
          return !page.hosted.call;
        };
        await expect.poll(isOver, { interval: 30, timeout: 30_000 }).toBe(true);
        return page;
      },
    };
  }
  return { ...hosted, site, otherSite, roomWith };
}
