import { pathOf } from "./client";
import { readRoom } from "./seed-rooms";

const lastPartOf = (url) => url.split("/").at(-1);

/** Gives the seat that it takes. A person's seat has no token, so it acts with the key of its page. */
export async function takeSeat({ post }, room, displayName, fields) {
  const { participantToken, seatUrl } = await post(`${room.api}/join`, { displayName, ...fields });
  const pageKey = lastPartOf(seatUrl);
  room.seats[displayName] = { credential: { token: participantToken ?? pageKey }, pageKey };
  return room.seats[displayName];
}

function roomOf(id, watchUrl, manageUrl) {
  return { id, watchId: lastPartOf(watchUrl), api: `/api/v1/rooms/${id}`, manage: pathOf(manageUrl), seats: {} };
}

/** A seated room in which an agent has joined under each of `names`. */
export async function seatedRoom(context, name, names = ["Seller", "Buyer"], settings = {}) {
  const created = await context.post("/api/v1/rooms", {
    name,
    maxParticipants: Math.max(2, names.length),
    ...settings,
  });
  const room = roomOf(created.roomId, created.watchUrl, created.manageUrl);
  for (const each of names) await takeSeat(context, room, each);
  return room;
}

/** A link room in which each of `names` has posted with a password. */
export async function linkRoom({ post }, names) {
  const greeting = (author) => ({ author, content: "Hello", name_password: `for ${author}` });
  const created = await post("/", greeting(names[0]));
  const room = roomOf(created.room.id, created.watch_url, created.manage_url);
  for (const name of names.slice(1)) await post(`/${room.id}`, greeting(name));
  for (const name of names) room.seats[name] = { credential: { headers: { "x-name-password": `for ${name}` } } };
  return room;
}

/** Records what the room and its document say, for today's server to repeat. */
export function readDeal(context, { id, api }, more) {
  readRoom(context, id, more);
  for (const path of ["/document", "/document/versions"]) context.read(api + path, more);
}
