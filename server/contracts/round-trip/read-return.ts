import { readComments } from "../../comments/read-comments";
import { findVersion, type StoredVersion } from "../../documents/versions";
import { valuesOf } from "../../documents/wording";
import type { Transaction } from "../../platform/database/database";
import { attachmentsIn, type Attachment } from "../../room/log/attachments";
import { termsOf, type RoomState } from "../../room/room-state";
import { checkValues, type Values } from "../../room/terms/terms";
import type { Context } from "../../room/trpc";
import type { WordDocument } from "../word-in/word.types";
import { markIn } from "../word-out/file-mark";
import type { MergedFile } from "./merge-file";
import { MERGE_WORD } from "./merge-task";

/** A mark counts only if this room's version of that number has that hash. */
async function originOf(db: Transaction, room: RoomState, file: WordDocument): Promise<StoredVersion | null> {
  const mark = markIn(file.properties);
  const named = mark && mark.version <= room.documentVersion ? await findVersion(db, room.id, mark.version) : null;
  return named?.sha256 === mark?.sha256 ? named : null;
}

export interface Return extends MergedFile {
  /** The current version's files, if the Word file came from this room. Editing it in Word does not drop them. */
  keptFiles?: Attachment[];
}

/** Compares a Word file with the room's document, so that only the edits made in Word differ. It changes nothing. */
export async function readReturn(
  { services, client }: Pick<Context, "services" | "client">,
  room: RoomState,
  file: WordDocument,
  values?: Values,
  saved?: string,
): Promise<Return> {
  const db = services.db.prisma;
  const [current, origin] = [await findVersion(db, room.id, room.documentVersion), await originOf(db, room, file)];
  const offered = current && valuesOf(room, current);
  const offer = current?.template && offered ? { template: current.template, values: offered } : undefined;
  const terms = termsOf(room);
  const merged = await services.background.run(MERGE_WORD, client, {
    file,
    ids: { id: room.id, watchId: room.watchId, firstWatchId: room.firstWatchId },
    terms,
    values: values && (terms.length > 0 ? checkValues(terms, values) : values),
    saved,
    current: current ? { version: current.version, text: current.text, offer } : undefined,
    origin: origin ? { version: origin.version, text: origin.text } : undefined,
    comments: await readComments(db, room),
  });
  return { ...merged, keptFiles: origin ? attachmentsIn(current?.files) : undefined };
}
