// When a room is deleted, expires or shuts a party out, the server keeps that party's agreed versions for a time.
import type { ServerCall } from "./call-server";
import type { CommonOptions } from "./options";
import { Place } from "./place";
import type { RoomAddress } from "./room-address";
import { momentOf } from "./terminal";

export interface PartyOptions extends CommonOptions {
  namePassword?: string;
}

/** A call with whatever opens a party's copy: its seat's token, or its name's password. */
export function partyCall(room: RoomAddress, { as: name, namePassword, retry }: PartyOptions): ServerCall {
  const kept = name ? new Place(room, name).kept : undefined;
  if (kept?.token) return { token: kept.token, retry };
  return { namePassword: namePassword ?? (kept?.holdsName ? kept.namePassword : undefined), retry };
}

/** A reply has `keptUntil` when it comes from the caller's copy. */
export function keptUntilLine(keptUntil: string | undefined): string | false {
  return !!keptUntil && `The server keeps your copy of what was agreed until ${momentOf(keptUntil)}.`;
}
