import { createHash } from "node:crypto";

// The rules of agreeing in a seated room, with no database and no code of the server's.

export const SEATS = 4;
export const emptyRoom = () => ({ seats: [], versions: [], paused: false, sealed: false, closed: false });

const present = ({ seats }) => seats.filter(({ gone }) => !gone);
const isPresent = (room, name) => present(room).some((seat) => seat.name === name);
const isHeld = ({ seats }, name) => seats.some((seat) => seat.name === name && seat.gone !== "removed");

/** Unless it names them, a version's parties grow with each join, until it is agreed or replaced. */
const partiesOf = ({ seats }, { fixed }) =>
  seats.map(({ name }) => name).filter((name) => fixed?.includes(name) ?? true);

function closeIfEmpty(room) {
  room.closed ||= room.sealed && !room.paused && present(room).length === 0;
  return true;
}

function vacate(room, name, how) {
  if (!isHeld(room, name)) return false;
  room.seats.find((seat) => seat.name === name).gone = how;
  return closeIfEmpty(room);
}

/** The current version, if that is the one meant and this seat may decide on it. */
function toDecide(room, { name, version }) {
  const current = version === room.versions.length && room.versions.at(-1);
  return current && isHeld(room, name) && partiesOf(room, current).includes(name) && current;
}

/** Each changes the room and gives true, or leaves it alone and gives false. */
const RULES = {
  join(room, { name }) {
    if (room.closed || room.sealed) return false;
    room.seats.push({ name });
    room.sealed = present(room).length === SEATS;
    return true;
  },
  leave: (room, { name }) => vacate(room, name, "left"),
  remove: (room, { name }) => vacate(room, name, "removed"),
  pause(room, { paused }) {
    if (room.closed) return false;
    room.paused = paused;
    return closeIfEmpty(room);
  },
  write(room, { name, version, text, parties }) {
    const current = room.versions.at(-1);
    if (!isPresent(room, name) || room.closed || room.paused || version !== room.versions.length) return false;
    const isOutsider = current?.named && ![current.author, ...current.fixed].includes(name);
    if (isOutsider && current.fixed.some((party) => isPresent(room, party))) return false;
    if (parties && (new Set(parties).size < 2 || !parties.every((party) => isHeld(room, party)))) return false;
    const standing = room.versions.findLast(({ agreed }) => agreed)?.fixed ?? [];
    const dropsOne = parties && standing.some((party) => isPresent(room, party) && !parties.includes(party));
    if (dropsOne && !standing.includes(name)) return false;
    if (current) current.fixed = partiesOf(room, current);
    room.versions.push({ text, author: name, named: !!parties, fixed: parties, approvals: [], agreed: false });
    return true;
  },
  approve(room, action) {
    const current = toDecide(room, action);
    if (!current || !isPresent(room, action.name)) return false;
    if (current.approvals.includes(action.name)) return true;
    if (room.closed || room.paused) return false;
    current.approvals.push(action.name);
    const parties = partiesOf(room, current);
    current.agreed = parties.length >= 2 && parties.every((party) => current.approvals.includes(party));
    if (current.agreed) current.fixed = parties;
    return true;
  },
  withdraw(room, action) {
    const current = toDecide(room, action);
    if (!current || current.agreed || room.closed || room.paused) return false;
    current.approvals = current.approvals.filter((name) => name !== action.name);
    return true;
  },
};

/**
 * Every room that actions sent at once can have left, if they took effect one at a time in some order. `accepted` is
 * what the server answered, and is missing where the answer was lost: that action may or may not have happened.
 */
export function roomsAfter(room, actions) {
  const ends = actions.every(({ accepted }) => accepted === undefined) ? [room] : [];
  for (const action of actions) {
    const next = structuredClone(room);
    const isAccepted = RULES[action.kind](next, action);
    if (isAccepted !== (action.accepted ?? isAccepted)) continue;
    ends.push(...roomsAfter(next, actions.toSpliced(actions.indexOf(action), 1)));
  }
  return ends;
}

/** What the server should show of a room. */
export function shownOf(room) {
  const versions = room.versions.map((version) => ({
    sha256: createHash("sha256").update(version.text).digest("hex"),
    parties: partiesOf(room, version).map((name) => ({ name, approved: version.approvals.includes(name) })),
    agreed: version.agreed,
  }));
  return {
    seats: room.seats.map(({ name, gone }) => ({ name, active: !gone })),
    paused: room.paused,
    closed: room.closed,
    versions,
    agreedVersion: versions.findLastIndex(({ agreed }) => agreed) + 1,
    agreedBy: versions.findLast(({ agreed }) => agreed)?.parties.map(({ name }) => name) ?? [],
  };
}
