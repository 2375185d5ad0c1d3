import { excerptOf } from "@/components/markdown/excerpt";
import type { RoomView } from "@/server/room/room.types";

/** A link room is named by the first line of a message, which is Markdown. A seated room's name is plain text. */
export function titleOf({ admission, name }: Pick<RoomView, "admission" | "name">): string {
  return admission === "link" ? excerptOf(name) || name : name;
}
