// The calls that a room's parties make. They go to a release and to today's server, so both must understand them.
// A room is `{ id, watchId, api, manage, seats }`, and `seats` has each party's credential by its name.

export const writing = ({ api, seats }, name, json) => ({
  method: "PUT",
  path: `${api}/document`,
  json,
  ...seats[name].credential,
});

export const approving = ({ api, seats }, name, version, more) => ({
  path: `${api}/document/approve`,
  json: { version, ...more },
  ...seats[name].credential,
});

/** A call from a seat's page, with the key in its link. */
export const fromPage = ({ id }, pageKey, procedure, input) => ({
  path: `/api/trpc/${procedure}`,
  json: { roomId: id, ...input },
  token: pageKey,
});

export const openingPage = (pageKey) => ({ path: "/api/trpc/seats.open?input=%7B%7D", token: pageKey });

/** The first of `names` writes a version, and all of them approve it. Gives the last reply. */
export async function agree({ ok }, room, names, fields) {
  const { version } = await ok(writing(room, names[0], fields));
  let reply;
  for (const name of names) reply = await ok(approving(room, name, version));
  return reply;
}
