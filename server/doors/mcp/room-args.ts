import { z } from "zod";
import { versionRequest } from "../../documents/document.inputs";
import { Refusal } from "../../platform/refusal";
import { isLoopbackHost, manageTokenIn, roomIdIn, urlIn } from "../../room/room-address";
import { idempotencyKey } from "../../room/room.inputs";
import { createCaller, type Caller } from "../../router";
import { callCredentials, disconnectSignalOf, type Call } from "../call";

export const inRoom = { room_url: z.string() };
export const asParticipant = { ...inRoom, participant_token: z.string().optional() };
export const asSigner = {
  ...asParticipant,
  author: versionRequest.shape.author.describe(""),
  name_password: versionRequest.shape.namePassword.describe(""),
};
export const retryKey = idempotencyKey.optional();

function refuseOtherServer({ req, env: { peer } }: Call, { host, hostname }: URL, field: string): void {
  if (isLoopbackHost(hostname) || host === req.header("host") || host === URL.parse(peer.origin)?.host) return;
  const message = `\`${field}\` is not on ${peer.origin}. If it is this server under another name, give the room's id alone.`;
  throw new Refusal("invalid_request", message, { field });
}

/** Only the id is taken from the URL: it is never fetched, and a manage link in it grants nothing. */
export function roomIdOf(call: Call, roomUrl: string, field = "room_url"): string {
  const url = urlIn(roomUrl);
  if (url) refuseOtherServer(call, url, field);
  const roomId = roomIdIn(url?.pathname ?? roomUrl);
  if (roomId) return roomId;
  throw new Refusal("invalid_request", `\`${field}\` must be one of a room's URLs, or its id.`, { field });
}

/** A client sends the same headers for every room, so a seat's token comes as an argument. Cookies are ignored. */
export function callerWith(call: Call, participantToken?: string): Caller {
  const { peer, services } = call.env;
  const token = participantToken?.trim() || callCredentials(call).token;
  const context = { token, isForeign: false, cookieHeader: undefined, services, ...peer };
  return createCaller(context, disconnectSignalOf(call));
}

/** A manage link holds the room's id, and then its token. An organization's room has none, and takes an access token. */
export function ownerRefOf(call: Call, manageUrl: string): { roomId: string; manageToken?: string; asOwner: true } {
  const manageToken = manageTokenIn(urlIn(manageUrl)?.pathname.replace(/\/$/, "") ?? manageUrl);
  return { roomId: roomIdOf(call, manageUrl), manageToken, asOwner: true };
}
