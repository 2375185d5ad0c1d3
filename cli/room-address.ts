import { invitationIn, roomIdIn, urlIn } from "../server/room/room-address";
import { usageFailure } from "./failure";

export interface RoomAddress {
  origin: string;
  id: string;
  /** The room at the thread door. */
  url: string;
  /** The room at the conference door. */
  api: string;
  /** Set when the room was named by its manage link. */
  manageUrl: string | undefined;
  /** Set when it was named by an invitation to a seat. */
  invitation?: string;
}

export const homeUrl = (): string => process.env.PARLOUR_URL || "http://127.0.0.1:3000";

export function serverOrigin(given = homeUrl()): string {
  const url = urlIn(given);
  if (!url) throw usageFailure("The server's URL must begin with http:// or https://.");
  return url.origin;
}

/** From any of a room's URLs, or from its id on the default server. */
export function addressOf(given: string): RoomAddress {
  const url = urlIn(given);
  const id = roomIdIn(url?.pathname ?? given);
  // Without its scheme, another server's URL would be taken for an id on the default one.
  if (!id || (!url && given.includes("/")))
    throw usageFailure("Give the room's whole URL, from http:// or https:// on.");
  const origin = url?.origin ?? serverOrigin();
  const managePath = /^\/manage\/[^/]+\/[^/]+/.exec(url?.pathname ?? "")?.[0];
  return {
    origin,
    id,
    url: `${origin}/${id}`,
    api: `${origin}/api/v1/rooms/${id}`,
    manageUrl: managePath && origin + managePath,
    invitation: invitationIn(given),
  };
}
