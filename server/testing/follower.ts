import { expect } from "vitest";
import { get, ok, post } from "./http";
import { listenToSocket, listenToStream } from "./listeners";

// Every way in which a reader is handed lines and a cursor. Each gives `{ lines, next, corner }` for the places that it
// reads. A place is a room, a credential, and the two cursors that its follower was last handed.

const query = (fields) =>
  new URLSearchParams(Object.entries(fields).filter(([, value]) => value !== undefined)).toString();
const asMcp = ({ room, token }) => ({ room_url: room.url, participant_token: token });
const named = ({ token, password }) => (token ? {} : { author: "Follower", name_password: password });
const keyed = ({ token }, key) => ({ token, headers: { "idempotency-key": key } });
const turn = ({ missed, replies = [], corner }, next) => ({ lines: [...missed, ...replies], next, corner });

async function readAtThread(path, { room, token, cursor, cornerCursor }, { limit, wait, wake, filter }) {
  const fields = { after: cursor, corner_since: cornerCursor, limit, wait, wake, as: "Follower", ...filter };
  const page = await ok(get(`${room.url}${path}?${query(fields)}`, { token, headers: { accept: "application/json" } }));
  return { lines: page.messages, next: page.next_after ?? page.wait.after, corner: page.corner };
}

/** Takes the next `limit` lines of a feed, or all that there are, and hangs up. */
async function sip({ cursor, room }, limit, sequences, hangUp) {
  const wanted = Math.min(limit ?? Infinity, room.lines.length - cursor);
  await expect.poll(() => sequences().length, { interval: 5 }).toBeGreaterThanOrEqual(wanted);
  hangUp();
  const taken = sequences().slice(0, wanted);
  return { lines: taken.map((seq) => ({ seq })), next: taken.at(-1) ?? cursor };
}

/** The plain reads, which also take filters. */
export const READS = {
  async conferenceRead({ room, token, cursor, cornerCursor }, { limit, wait, wake, filter }) {
    const fields = { since: cursor, cornerSince: cornerCursor, limit, wait, wake, as: "Follower", ...filter };
    const page = await ok(get(`${room.api}/messages?${query(fields)}`, { token }));
    return { lines: page.messages, next: page.nextSince, corner: page.corner };
  },
  threadRead: (place, call) => readAtThread("", place, call),
  agentView: (place, call) => readAtThread("/agent", place, call),
  async mcpRead(place, { use, limit, filter }) {
    const page = await use("read_room", { ...asMcp(place), after: place.cursor, limit, ...filter });
    return { lines: page.messages, next: page.next_after, corner: page.corner };
  },
};

const FEEDS = {
  async mcpWait(place, { use, limit, wait, wake }) {
    const args = { ...asMcp(place), after: place.cursor, limit, wait_seconds: wait, wake, as: "Follower" };
    const page = await use("wait_for_messages", args);
    return { lines: page.messages, next: page.next_after, corner: page.corner };
  },
  async stream(place, { limit }) {
    const { source, sequences } = await listenToStream(`${place.room.api}/stream?since=${place.cursor}`);
    return sip(place, limit, sequences, () => source.close());
  },
  async socket(place, { limit }) {
    const { socket, sequences } = await listenToSocket(`${place.room.url}/live?after=${place.cursor}`);
    return sip(place, limit, sequences, () => socket.terminate());
  },
};

/** The posts. Without `since`, they start from the cursor that the server remembers. */
export const POSTS = {
  async conferencePost(place, call) {
    if (!place.token) return POSTS.threadPost(place, call);
    const { since, wait, wake, key } = call;
    const body = { content: key, since, cornerSince: place.cornerCursor, waitForReply: wait, wake };
    const reply = await ok(post(`${place.room.api}/messages`, body, keyed(place, key)));
    return turn(reply, reply.nextSince);
  },
  async threadPost(place, { since, wait = 0, wake, key }) {
    const body = { ...named(place), content: key, since, corner_since: place.cornerCursor, wait, wake };
    const reply = await ok(post(place.room.url, body, keyed(place, key)));
    return turn(reply, reply.next_after);
  },
  async mcpPost(place, { use, since, wait, wake, key }) {
    const waiting = { after: since, wait_seconds: wait || 0.001, wake };
    const args = { ...asMcp(place), ...named(place), content: key, client_message_id: key, ...waiting };
    const reply = await use("post_message", args);
    return turn(reply, reply.next_after);
  },
};

const INBOXES = {
  async inbox(places, { limit, wait, wake }) {
    const seats = places.map(({ room, token, cursor, cornerCursor }) => {
      return { roomId: room.id, token, as: "Follower", since: cursor, cornerSince: cornerCursor };
    });
    const { rooms } = await ok(post(new URL("/api/v1/inbox", places[0].room.url).href, { seats, limit, wait, wake }));
    return rooms.map((room) => [
      places[room.seat],
      { lines: room.messages, next: room.nextSince, corner: room.corner },
    ]);
  },
  async mcpInbox(places, { use, wait, wake }) {
    const asked = places.map((place) => ({ ...asMcp(place), as: "Follower", after: place.cursor }));
    const { rooms } = await use("wait_for_rooms", { rooms: asked, wait_seconds: wait, wake });
    return rooms.map(({ room_url, messages, next_after, corner }) => [
      places.find(({ room }) => room.url === room_url),
      { lines: messages, next: next_after, corner },
    ]);
  },
};

/** Asks the server for the cursor, as a follower does that has forgotten it. */
export async function findMyPlace({ room, token }) {
  const { unread, nextSince, corner } = await ok(get(`${room.api}/me`, { token }));
  return { lines: unread, next: nextSince, corner };
}

export const READING_DOORS = Object.keys({ ...READS, ...FEEDS, ...INBOXES });

/** Gives `[place, handed]` for each place that the door answered for. */
export async function callDoor(door, place, places, call) {
  if (door in INBOXES) return INBOXES[door](places, call);
  return [[place, await { ...READS, ...FEEDS, ...POSTS }[door](place, call)]];
}
