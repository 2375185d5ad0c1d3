import { refuseUnlessCurrent } from "../../documents/changes";
import { choosePartiesFor } from "../../documents/choose-parties";
import type { Signer, ValuesCheck } from "../../documents/signer";
import { currentFacts, requireVersion } from "../../documents/versions";
import { writeVersion } from "../../documents/write-version";
import { attachFiles } from "../../files/attach-files";
import { Refusal } from "../../platform/refusal";
import type { Edit } from "../../room/changes/change-room";
import { refuseIfClosed, refuseIfPaused } from "../../room/changes/close-room";
import { attachmentsIn } from "../../room/log/attachments";
import { offersLeftIn } from "../../room/offers";
import type { RoomState } from "../../room/room-state";
import { invalidField } from "../../room/terms/terms";
import type { Context } from "../../room/trpc";
import { addRemarks } from "../round-trip/add-remarks";
import type { NewRemarks } from "../round-trip/new-remarks";
import type { ImportInput } from "./import.inputs";
import type { FilePreview, ImportedVersion } from "./import.types";
import { bytesOf, hashOf, storeOriginal } from "./original";
import { planVersion } from "./plan-version";

/** A door's way to change the document as the caller's seat. It answers a retry of `request` with the first reply. */
export type AsWriter = (
  request: Omit<ImportInput, "bytes">,
  change: (edit: Edit, signer: Signer, check?: ValuesCheck) => Promise<ImportedVersion>,
) => Promise<ImportedVersion>;

/** Ends a trial write that has passed its checks, so that it commits nothing and leaves no receipt. */
class Admitted extends Refusal {
  constructor(readonly room: RoomState) {
    super("internal_error", "A trial write was not caught.");
  }
}

/**
 * Makes the checks of a write that need no text, so that only a caller who may write can have a file converted.
 * A retry gets its stored reply instead.
 */
function tryWriting(asWriter: AsWriter, request: Omit<ImportInput, "bytes">): Promise<ImportedVersion | Admitted> {
  const trial = asWriter(request, async ({ tx, draft: { room } }, { seat }) => {
    refuseIfClosed(room);
    refuseIfPaused(room);
    await refuseUnlessCurrent(tx, room, request.baseVersion);
    await choosePartiesFor(tx, room, { current: await currentFacts(tx, room), author: seat, named: request.parties });
    throw new Admitted(room);
  });
  return trial.catch((error: unknown) => {
    if (error instanceof Admitted) return error;
    throw error;
  });
}

async function changesFiles({ services }: Context, room: RoomState, { files }: ImportInput): Promise<boolean> {
  if (!files) return false;
  const current = attachmentsIn((await currentFacts(services.db.prisma, room))?.files) ?? [];
  return files.join() !== current.map(({ id }) => id).join();
}

function countOf({ comments, replies }: NewRemarks): number | undefined {
  return comments.reduce((sum, each) => sum + 1 + each.replies.length, replies.length) || undefined;
}

/** Turns a file into the next version or, with `preview`, says what that would be. */
export async function importFile(
  context: Context,
  input: ImportInput,
  asWriter: AsWriter,
): Promise<ImportedVersion | FilePreview> {
  if (input.edits ?? input.marks) throw invalidField(input.edits ? "edits" : "marks", "cannot stand beside a file");
  const { config } = context.services;
  const { bytes: sent, ...fields } = input;
  // A receipt knows the file by its hash.
  const request = { ...fields, sent: sent && hashOf(sent) };
  const trial = await tryWriting(asWriter, request);
  if (!(trial instanceof Admitted)) return trial;

  const { room } = trial;
  const bytes = await bytesOf(context, input);
  const { text, values, isUnchanged, warnings, remarks, keptFiles } = await planVersion(context, room, bytes, input);
  const comments = countOf(remarks);
  if (input.preview) return { text, values, warnings, unchanged: isUnchanged || undefined, comments };

  const isNew = !isUnchanged || Boolean(input.parties) || (await changesFiles(context, room, input));
  const stored = isNew && input.keepOriginal !== false ? await storeOriginal(context, room, input, bytes) : undefined;
  return asWriter(request, async (edit, signer, check) => {
    const { tx, draft } = edit;
    refuseIfClosed(draft.room);
    await refuseUnlessCurrent(tx, draft.room, input.baseVersion);
    const reply = { warnings: [...warnings, ...(stored?.warnings ?? [])], comments };
    if (!isNew) {
      const { version, sha256 } = await requireVersion(tx, draft.room, input.baseVersion);
      await addRemarks(edit, signer, remarks);
      return { version, sha256, offersLeft: offersLeftIn(draft.room), ...reply, unchanged: true };
    }
    const [original] = stored?.id ? await attachFiles(config, tx, room.id, [stored.id]) : [];
    const namedFiles = input.files ? await attachFiles(config, tx, room.id, input.files) : keptFiles;
    const written = await writeVersion(edit, signer, { ...fields, text, values }, { namedFiles, check, original });
    await addRemarks(edit, signer, remarks);
    return { ...written, ...reply, originalId: original?.id };
  });
}
