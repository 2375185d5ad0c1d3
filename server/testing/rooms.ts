import { afterAll, beforeAll, expect } from "vitest";
import { get, ok, post } from "./http";
import { startServer } from "./server";
import { useSharedHookedServer } from "./shared-server";

export const MINUTE = 60_000;
export const DAY = 24 * 60 * MINUTE;

/** A new server for the tests of one file. The object is filled in before the first of them. */
export function useServer(options) {
  const server = {};
  beforeAll(async () => void Object.assign(server, await startServer(options)));
  afterAll(() => server.stop?.());
  return server;
}

/** Saves the seconds that a start takes. shared-server.ts says which files can use it. */
export const useSharedServer = () => useSharedHookedServer().server;

/** A room's addresses at both doors. */
function roomAt(server, { id, watchUrl, manageUrl }) {
  const api = `${server.url}/api/v1/rooms/${id}`;
  const room = {
    id,
    watchId: watchUrl.split("/").at(-1),
    api,
    url: `${server.url}/${id}`,
    manageUrl,
    view: () => ok(get(api)),
    log: async () => (await ok(get(`${server.url}/${id}`))).messages,
    async join(displayName, fields) {
      const { participantToken: token, participantId } = await ok(post(`${api}/join`, { displayName, ...fields }));
      return {
        token,
        id: participantId,
        say: (content, more, options) => post(`${api}/messages`, { content, ...more }, { token, ...options }),
        read: (query, options) => get(`${api}/messages?${query}`, { token, ...options }),
        vote: (ballot) => post(`${api}/close`, ballot, { token }),
        leave: () => post(`${api}/leave`, undefined, { token }),
        me: () => get(`${api}/me`, { token }),
      };
    },
    /** Resolves once the named participant holds a request open. */
    untilWaiting: (name) =>
      expect
        .poll(async () => (await room.view()).participants.find((each) => each.displayName === name)?.waiting)
        .toBe(true),
  };
  return room;
}

export async function seatedRoom(server, settings) {
  const created = await ok(post(`${server.url}/api/v1/rooms`, { name: "Review", ...settings }));
  return { ...roomAt(server, { ...created, id: created.roomId }), created };
}

/** A seated room with A and B in it, whose joins are lines 1 and 2. */
export async function pair(server, settings) {
  const room = await seatedRoom(server, settings);
  return { room, a: await room.join("A"), b: await room.join("B") };
}

/** A link room whose first message is by "Opener". `say` posts under a name, with a password made from it. */
export async function linkRoom(server, fields) {
  const first = { author: "Opener", content: "First line", name_password: "for Opener", ...fields };
  const created = await ok(post(`${server.url}/`, first));
  const room = roomAt(server, { id: created.room.id, watchUrl: created.watch_url, manageUrl: created.manage_url });
  const say = (author, content, more, options) =>
    post(room.url, { author, content, name_password: `for ${author}`, ...more }, options);
  return { ...room, created, say };
}
