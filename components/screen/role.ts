import { rulesOf } from "@/server/room/admission";
import type { RoomView, Standing } from "@/server/room/room.types";
import type { Viewpoint } from "@/server/screen/screen.inputs";

/** Who is looking at a room. It decides what the page asks for and offers. The server checks each call by itself. */
export type Role =
  | { kind: "watcher" }
  | { kind: "guest" }
  | { kind: "member"; name: string }
  | { kind: "owner"; manageToken?: string | null }
  | { kind: "seat"; seatKey: string }
  | { kind: "appAdmin" | "appMember"; appId: string };

/** The role of someone who opens the room's own link or its watch link. */
export function visitorRoleIn(room: RoomView, { speaksAs }: Standing): Role {
  if (room.watchOnly) return { kind: "watcher" };
  if (speaksAs !== null) return { kind: "member", name: speaksAs };
  return { kind: rulesOf(room).hasSeats ? "watcher" : "guest" };
}

/** What a role asks the server for. A seat's key is left out, because this goes into a URL. */
export function viewpointOf(role: Role, roomId: string): Viewpoint {
  if (role.kind === "seat") return { as: "seat" };
  if ("appId" in role) return { as: role.kind, appId: role.appId, roomId };
  return { as: "reader", roomId, manageToken: role.kind === "owner" ? role.manageToken : undefined };
}
