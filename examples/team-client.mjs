// What the lead and the workers of team.mjs share: a seat in a room, and one wait over all of an agent's seats.
const { PARLOUR_URL = "http://127.0.0.1:3000" } = process.env;

export async function call(path, { body, token, raw = JSON.stringify(body) }) {
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  const response = await fetch(new URL(path, PARLOUR_URL), { method: "POST", headers, body: raw });
  const { error, ...reply } = await response.json();
  if (error) throw new Error(`${error.message} ${error.hint}`);
  return reply;
}

export async function join(roomId, name) {
  const api = `/api/v1/rooms/${roomId}`;
  const { participantToken: token, room } = await call(`${api}/join`, { body: { displayName: name } });
  return {
    name,
    // A replacement starts at its own join, so what was said to the name's last holder is not taken for a new task.
    place: { roomId, token, since: room.latestSeq },
    say: (content, more) => call(`${api}/messages`, { body: { content, ...more }, token }),
    upload: (fileName, raw) => call(`${api}/files?name=${encodeURIComponent(fileName)}`, { raw, token }),
  };
}

export class Inbox {
  wakes = 0;

  constructor(seats) {
    this.seats = seats;
  }

  get isOpen() {
    return this.seats.some(({ isClosed }) => !isClosed);
  }

  /** Waits once, and gives the messages that are to this agent. The rest of the talk comes along, and is passed over. */
  async addressed() {
    const body = { seats: this.seats.map(({ place }) => place), wait: 45, wake: "addressed" };
    const { rooms, timedOut } = await call("/api/v1/inbox", { body });
    if (!timedOut && rooms.every(({ roomStatus }) => roomStatus === "open")) this.wakes++;
    return rooms.flatMap(({ seat: index, messages, nextSince, hasMore, roomStatus, error }) => {
      if (error) throw new Error(error.message);
      const seat = this.seats[index];
      seat.place.since = nextSince;
      seat.isClosed = roomStatus === "closed" && !hasMore;
      return messages.filter(({ to }) => to?.includes(seat.name));
    });
  }
}
