import { browser } from "./accounts";
import { get, ok, post, request } from "./http";
import { seatedRoom } from "./rooms";

/** The document's calls, made with `credential`: a `token`, or `headers`. */
export function signer({ api }, credential) {
  const put = (query, { headers, ...body }) =>
    request("PUT", `${api}/document${query}`, {
      ...credential,
      ...body,
      headers: { ...credential.headers, ...headers },
    });
  return {
    write: (baseVersion, fields, options) =>
      put("", { json: { baseVersion, ...(typeof fields === "string" ? { text: fields } : fields) }, ...options }),
    upload: (query, body) => put(`?${query}`, { body, headers: { "content-type": "text/markdown" } }),
    approve: (version, more) => post(`${api}/document/approve`, { version, ...more }, credential),
    comment: (version, quote, fields) => post(`${api}/document/comments`, { version, quote, ...fields }, credential),
    actOn: ({ id }, action, more) => post(`${api}/document/comments/${id}`, { action, ...more }, credential),
    sendComments: (batch, options) => post(`${api}/document/comments/batch`, batch, { ...credential, ...options }),
    withdraw: (version) => post(`${api}/document/approve`, { version, approve: false }, credential),
  };
}

/** Swaps the `seatUrl` of an agent's join for the person's own, as the button on its page does. */
export async function takeLink(server, seatUrl, client = browser(server)) {
  const authorization = `Bearer ${seatUrl.split("/").at(-1)}`;
  return (await ok(client.mutate("seats.takeLink", {}, { authorization }))).seatUrl;
}

/** Takes a seat. The result acts with the agent's token, and its `person` with the key of their own link. */
export async function takeSeat(server, room, displayName, fields) {
  const joined = await ok(post(`${room.api}/join`, { displayName, ...fields }));
  const seatUrl = joined.participantToken ? await takeLink(server, joined.seatUrl) : joined.seatUrl;
  const key = seatUrl.split("/").at(-1);
  const onPage = (path, input) =>
    browser(server).mutate(path, { roomId: room.id, ...input }, { authorization: `Bearer ${key}` });
  const person = {
    ...holderOf(room, key),
    seatUrl,
    act: onPage,
    tell: (content, more) => onPage("corner.tell", { content, ...more }),
    setVoice: (voice, more) => onPage("seats.setVoice", { voice, ...more }),
    replaceLink: () => onPage("seats.replaceLink"),
    page: () => browser(server).query("seats.open", {}, { authorization: `Bearer ${key}` }),
  };
  return { ...holderOf(room, joined.participantToken), id: joined.participantId, joined, person };
}

export function holderOf(room, token) {
  const { api } = room;
  return {
    token,
    ...signer(room, { token }),
    say: (content, more) => post(`${api}/messages`, { content, ...more }, { token }),
    read: (query = "") => get(`${api}/messages?${query}`, { token }),
    vote: (summary) => post(`${api}/close`, { summary }, { token }),
    leave: () => post(`${api}/leave`, undefined, { token }),
    ask: (content, more) => post(`${api}/corner`, { content, ...more }, { token }),
    corner: (query = "") => get(`${api}/corner?${query}`, { token }),
    setPersonApproves: (personApproves) => request("PATCH", `${api}/me`, { json: { personApproves }, token }),
  };
}

/** A seated room with Seller and Buyer in it, whose joins are lines 1 and 2. */
export async function deal(server, settings) {
  const room = await seatedRoom(server, settings);
  return {
    room,
    seller: await takeSeat(server, room, "Seller"),
    buyer: await takeSeat(server, room, "Buyer"),
    document: (query = "") => get(`${room.api}/document?${query}`),
    certificate: (query = "") => get(`${room.api}/certificate?${query}`),
  };
}
