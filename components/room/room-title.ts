import { excerptOf } from "@/components/markdown/excerpt";
import { rulesOf } from "@/server/room/admission";
import type { RoomView } from "@/server/room/room.types";

/**
 * A link room is named by the first line of a message, which is Markdown. A seated room's name is plain text.
 * The mark of a correction comes first, since a long title is cut at its end.
 */
export function titleOf({
  admission,
  name,
  nameCorrected,
}: Pick<RoomView, "admission" | "name" | "nameCorrected">): string {
  const title = rulesOf({ admission }).isNamedByFirstMessage ? excerptOf(name) || name : name;
  return nameCorrected ? `(Corrected) ${title}` : title;
}
