import { createHash } from "node:crypto";

// The rules of agreeing in a seated room, with no database and no code of the server's.
// A seat is known by the `key` of its join. A party acts `via` its first token or its person's page.

export const SEATS = 4;
export const emptyRoom = () => ({ seats: [], versions: [], paused: false, sealed: false, closed: false });

const present = ({ seats }) => seats.filter(({ gone }) => !gone);
const seatOf = ({ seats }, key) => seats.find((seat) => seat.key === key);
const isPresent = (room, key) => !seatOf(room, key).gone;
const standingParties = ({ versions }) => versions.findLast(({ agreed }) => agreed)?.fixed ?? [];
const approvalOf = ({ approvals }, key) => approvals.find((approval) => approval.key === key);

/** Unless it names or inherits them, a version's parties grow with each join, until it is agreed or replaced. */
const partiesOf = ({ seats }, { fixed }) => seats.map(({ key }) => key).filter((key) => fixed?.includes(key) ?? true);

function closeIfEmpty(room) {
  room.closed ||= room.sealed && !room.paused && present(room).length === 0;
  return true;
}

function dropApproval(version, key) {
  version.approvals = version.approvals.filter((approval) => approval.key !== key);
}

/** A party that is shut out loses any approval that could still bind it. */
function shutOut(room, key) {
  const current = room.versions.at(-1);
  if (current && !current.agreed && !room.closed) dropApproval(current, key);
}

function remove(room, key) {
  shutOut(room, key);
  seatOf(room, key).gone = "removed";
}

/** Each rule changes the room and gives true, or leaves it alone and gives false. */
const PARTY_RULES = {
  leave(room, { key }) {
    seatOf(room, key).gone = "left";
    return closeIfEmpty(room);
  },
  write(room, { key, version, text, parties }) {
    const [current, standing] = [room.versions.at(-1), standingParties(room)];
    if (!isPresent(room, key) || room.closed || room.paused || version !== room.versions.length) return false;
    const isOutsider = current?.named && ![current.author, ...current.fixed, ...standing].includes(key);
    if (isOutsider && current.fixed.some((party) => isPresent(room, party))) return false;
    if (parties && (new Set(parties).size < 2 || !standing.every((party) => parties.includes(party)))) return false;
    const [fixed, named] = parties ? [parties, true] : [current?.fixed, current?.named];
    if (current) current.fixed = partiesOf(room, current);
    room.versions.push({ text, author: key, named, fixed, approvals: [], declined: [], agreed: false });
    return true;
  },
  approve(room, { key, via, version }) {
    const current = version === room.versions.length && room.versions.at(-1);
    if (!current || !isPresent(room, key) || !partiesOf(room, current).includes(key)) return false;
    if (approvalOf(current, key)) return true;
    if (room.closed || room.paused) return false;
    if (via === "token" && seatOf(room, key).onlyRecommends) return true;
    current.approvals.push({ key, via });
    current.declined = current.declined.filter((party) => party !== key);
    const parties = partiesOf(room, current);
    current.agreed = parties.length >= 2 && parties.every((party) => approvalOf(current, party));
    if (current.agreed) {
      current.fixed = parties;
      current.withFirstToken = parties.filter((party) => !seatOf(room, party).reissued);
    }
    return true;
  },
  withdraw(room, { key, via, version }) {
    const [named, current, seat] = [room.versions[version - 1], room.versions.at(-1), seatOf(room, key)];
    if (!named || named.agreed || !partiesOf(room, named).includes(key)) return false;
    if (named !== current && !current.agreed && approvalOf(current, key)) return false;
    const approval = approvalOf(named, key);
    if (via === "token" && seat.onlyRecommends) {
      if (approval?.via === "token") dropApproval(named, key);
      return true;
    }
    if (via === "page") seat.onlyRecommends = true;
    const isOpenAmendment = named === current && !room.closed && standingParties(room).length > 0;
    if (approval) dropApproval(named, key);
    else if (isOpenAmendment && !named.declined.includes(key)) named.declined.push(key);
    return true;
  },
};

const OWNER_RULES = {
  pause(room, { paused }) {
    if (room.closed) return false;
    room.paused = paused;
    return closeIfEmpty(room);
  },
  remove(room, { key }) {
    if (seatOf(room, key).gone === "removed") return false;
    remove(room, key);
    return closeIfEmpty(room);
  },
  replace(room, { key }) {
    const isFull = present(room).length === SEATS && !isPresent(room, key);
    if (room.closed || room.revoked || isFull) return false;
    remove(room, key);
    room.sealed = false;
    return true;
  },
  reissue(room, { key }) {
    if (room.revoked || !isPresent(room, key)) return false;
    shutOut(room, key);
    Object.assign(seatOf(room, key), { reissued: true, onlyRecommends: true });
    return true;
  },
  claim(room, { revoke }) {
    if (room.claimed) return false;
    if (revoke) for (const { key } of room.seats) shutOut(room, key);
    Object.assign(room, { claimed: true, revoked: revoke });
    return true;
  },
  delete: (room) => (room.deleted = true),
};

function join(room, { key, name }) {
  const isTaken = room.seats.some((seat) => seat.name === name && seat.gone !== "removed");
  if (room.closed || room.sealed || room.revoked || isTaken) return false;
  room.seats.push({ key, name });
  room.sealed = present(room).length === SEATS;
  return true;
}

function apply(room, action) {
  const { kind, key, via, asOrganization } = action;
  if (room.deleted) return false;
  if (kind === "join") return join(room, action);
  // A claim ends the manage link, and the organization has no say before it.
  if (kind in OWNER_RULES) return asOrganization === Boolean(room.claimed) && OWNER_RULES[kind](room, action);
  const { gone, reissued } = seatOf(room, key);
  const getsIn = !room.revoked && gone !== "removed" && !(via === "token" && reissued);
  return getsIn && PARTY_RULES[kind](room, action);
}

/**
 * Every room that actions sent at once can have left, if they took effect one at a time in some order. `accepted` is
 * what the server answered, and is missing where the answer was lost: that action may or may not have happened.
 */
export function roomsAfter(room, actions) {
  const ends = actions.every(({ accepted }) => accepted === undefined) ? [room] : [];
  for (const action of actions) {
    const next = structuredClone(room);
    const isAccepted = apply(next, action);
    if (isAccepted !== (action.accepted ?? isAccepted)) continue;
    ends.push(...roomsAfter(next, actions.toSpliced(actions.indexOf(action), 1)));
  }
  return ends;
}

/** Each version as the server should show it, with its parties by their place in the roster. */
export function versionsOf(room) {
  return room.versions.map((version) => ({
    sha256: createHash("sha256").update(version.text).digest("hex"),
    parties: partiesOf(room, version).map((key) => ({
      seat: room.seats.indexOf(seatOf(room, key)),
      approved: Boolean(approvalOf(version, key)),
      declined: version.declined.includes(key),
    })),
    agreed: version.agreed,
  }));
}

/** What the server should show of a room. */
export function shownOf(room) {
  if (room.deleted) return { deleted: true };
  const versions = versionsOf(room);
  const labelOf = ({ seat }) => {
    const { name } = room.seats[seat];
    const earlier = room.seats.slice(0, seat).filter((each) => each.name === name).length;
    return earlier > 0 ? `${name} (holder ${earlier + 1} of this name)` : name;
  };
  return {
    seats: room.seats.map(({ name, gone }) => ({ name, active: !gone })),
    paused: room.paused,
    closed: room.closed,
    claimed: Boolean(room.claimed),
    versions,
    agreedVersion: versions.findLastIndex(({ agreed }) => agreed) + 1,
    agreedBy: versions.findLast(({ agreed }) => agreed)?.parties.map(labelOf) ?? [],
  };
}
