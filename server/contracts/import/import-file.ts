import { refuseUnlessCurrent } from "../../documents/changes";
import { choosePartiesFor } from "../../documents/choose-parties";
import { changeDocument, type Guard } from "../../documents/signer";
import { currentFacts, requireVersion } from "../../documents/versions";
import { writeVersion } from "../../documents/write-version";
import { attachFiles } from "../../files/attach-files";
import { Refusal } from "../../platform/refusal";
import { receiptKey } from "../../platform/retries";
import { refuseIfClosed, refuseIfPaused } from "../../room/changes/close-room";
import { offersLeftIn } from "../../room/offers";
import type { RoomState } from "../../room/room-state";
import { invalidField } from "../../room/terms/terms";
import type { Context } from "../../room/trpc";
import { addRemarks } from "../round-trip/add-remarks";
import type { NewRemarks } from "../round-trip/new-remarks";
import { bytesOf, hashOf, storeOriginal } from "./original";
import type { ImportInput } from "./import.inputs";
import type { FilePreview, ImportedVersion } from "./import.types";
import { planVersion } from "./plan-version";

/**
 * Makes the checks of a write that need no text, so that only a caller who may write can have a file converted.
 * Gives the room, or null if the request is a retry whose reply is stored.
 */
async function admitWriter(context: Context, input: ImportInput): Promise<RoomState | null> {
  const { roomId, author, namePassword, baseVersion, parties, preview } = input;
  const unguarded: Guard = (_edit, _signer, change) => change();
  const request = { roomId, author, namePassword };
  const { room } = await changeDocument(context, "write", request, unguarded, async ({ tx, draft }, { seat }) => {
    const key = { scope: "write", holder: seat.id, idempotencyKey: input.idempotencyKey, body: {} };
    if (!preview && (await receiptKey(context.services.keyring, tx, key)?.find())) return { room: null };
    const { room } = draft;
    refuseIfClosed(room);
    refuseIfPaused(room);
    await refuseUnlessCurrent(tx, room, baseVersion);
    await choosePartiesFor(tx, room, { current: await currentFacts(tx, room), author: seat, named: parties });
    return { room };
  });
  return room;
}

function countOf({ comments, replies }: NewRemarks): number | undefined {
  return comments.reduce((sum, each) => sum + 1 + each.replies.length, replies.length) || undefined;
}

/** Turns a file into the next version or, with `preview`, says what that would be. */
export async function importFile(
  context: Context,
  input: ImportInput,
  guard: Guard,
): Promise<ImportedVersion | FilePreview> {
  if (input.edits ?? input.marks) throw invalidField(input.edits ? "edits" : "marks", "cannot stand beside a file");
  const { config } = context.services;
  const room = await admitWriter(context, input);
  const { bytes: sent, ...fields } = input;
  // A receipt knows the file by its hash.
  const request = { ...fields, sent: sent && hashOf(sent) };
  if (!room) {
    return changeDocument(context, "write", request, guard, () => {
      throw new Refusal("idempotency_conflict", "This Idempotency-Key has just expired. Send a new one.");
    });
  }

  const bytes = await bytesOf(context, input);
  const { text, values, isUnchanged, warnings, remarks, keptFiles } = await planVersion(context, room, bytes, input);
  const comments = countOf(remarks);
  if (input.preview) return { text, values, warnings, unchanged: isUnchanged || undefined, comments };

  const isNew = !isUnchanged || Boolean(input.parties ?? input.files);
  const stored = isNew && input.keepOriginal !== false ? await storeOriginal(context, input, bytes) : undefined;
  return changeDocument(context, "write", request, guard, async (edit, signer, check): Promise<ImportedVersion> => {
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
