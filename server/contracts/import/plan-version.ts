import { findVersion } from "../../documents/versions";
import { rulesOf } from "../../room/admission";
import type { RoomState } from "../../room/room-state";
import type { Context } from "../../room/trpc";
import { readReturn, type Return } from "../round-trip/read-return";
import { convertFile, sharingWarningsOf } from "./convert-file";
import type { ImportInput } from "./import.inputs";

/** Works out the version that a file makes in this room. It changes nothing. */
export async function planVersion(
  context: Context,
  room: RoomState,
  bytes: Uint8Array,
  input: ImportInput,
): Promise<Return> {
  const file = await convertFile(context, bytes);
  const [values, corrected] = [input.values ?? undefined, input.text ?? undefined];
  if ("comments" in file) {
    const shared = input.keepOriginal === false ? { ...file, comments: [] } : file;
    const merged = await readReturn(context, room, shared, values, corrected);
    const planned =
      !corrected || corrected === merged.text ? merged : { ...merged, text: corrected, isUnchanged: false };
    const isKept = input.keepOriginal !== false && rulesOf(room).takesFiles && !planned.isUnchanged;
    return isKept ? { ...planned, warnings: [...planned.warnings, ...sharingWarningsOf(file)] } : planned;
  }
  const current = await findVersion(context.services.db.prisma, room.id, room.documentVersion);
  const text = corrected ?? file.markdown;
  const isUnchanged = !values && text === current?.text;
  return { text, values, isUnchanged, warnings: file.warnings, remarks: { comments: [], replies: [] } };
}
