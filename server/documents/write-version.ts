import { createHash } from "node:crypto";
import { quoted } from "../platform/names";
import { Refusal } from "../platform/refusal";
import { exceedsCodePoints } from "../platform/validation";
import type { Edit } from "../room/change-room";
import { refuseIfClosed, refuseIfPaused } from "../room/close-room";
import type { Participant, RoomState } from "../room/room-state";
import type { Context } from "../room/trpc";
import type { WriteInput } from "./document.inputs";
import type { WrittenVersion } from "./document.types";
import { applyEdits } from "./edits";
import { DOCUMENT_LIMITS } from "./limits";
import { partiesOf, partyIdsNamed } from "./parties";
import { changeDocument, type Signer } from "./signer";
import { findVersion, refuseUnlessCurrent, type StoredVersion } from "./versions";

export type NewVersion = Pick<WriteInput, "text" | "edits" | "note" | "parties">;

function textOf({ text, edits }: NewVersion, current: StoredVersion | null): string {
  if (text && !edits) return text;
  if (text || !edits) throw new Refusal("invalid_request", "Give either `text` or `edits`.", { field: "text" });
  if (!current) throw new Refusal("no_document", "There is no text to edit yet. Send the first version as `text`.");
  const edited = applyEdits(current.text, edits);
  if (/\S/.test(edited) && !exceedsCodePoints(edited, DOCUMENT_LIMITS.characters)) return edited;
  const message = `\`edits\` must leave a text of 1 to ${DOCUMENT_LIMITS.characters} characters that is not blank.`;
  throw new Refusal("invalid_request", message, { field: "edits" });
}

/** Where a version chose its parties, an outsider cannot replace it while any of them is still there. */
function refuseOutsider(room: RoomState, current: StoredVersion, author: Participant): void {
  if (!current.namesParties || [current.authorId, ...current.partyIds].includes(author.id)) return;
  if (partiesOf(room, current).every(({ leftAt }) => leftAt)) return;
  throw new Refusal("not_a_party", `Version ${current.version} names its parties, and you are not one of them.`);
}

/** Writing a version approves nothing, and leaves an agreed one standing. */
export async function writeVersion(
  { tx, draft }: Edit,
  { seat, credential }: Signer,
  request: NewVersion,
): Promise<WrittenVersion> {
  const { room } = draft;
  refuseIfClosed(room);
  refuseIfPaused(room);
  const [roomId, version] = [room.id, room.documentVersion + 1];
  // An app's room has its turn limit instead, for what its hosted voices write.
  if (version > DOCUMENT_LIMITS.versions && !(seat.isSide && credential === "hosted_voice")) {
    throw new Refusal("too_many_versions", `A document may have ${DOCUMENT_LIMITS.versions} versions.`);
  }
  const current = await findVersion(tx, roomId, room.documentVersion);
  if (current) refuseOutsider(room, current, seat);
  const text = textOf(request, current);
  const partyIds = request.parties ? partyIdsNamed(room, request.parties) : [];
  if (current?.partyIds.length === 0) {
    const data = { partyIds: partiesOf(room, current).map(({ id }) => id) };
    await tx.documentVersion.updateMany({ where: { roomId, version: current.version }, data });
  }

  const [sha256, note] = [createHash("sha256").update(text).digest("hex"), request.note?.trim() ? request.note : null];
  const who = `${credential === "hosted_voice" ? "The agent of " : ""}${quoted(seat.name)}`;
  const sentence = `${who} wrote version ${version} of the document (SHA-256 ${sha256}).`;
  const { seq } = draft.record("written", note ? `${sentence} Note: ${quoted(note)}` : sentence, seat);
  draft.update({ documentVersion: version });
  draft.emit("document.written", { version, sha256, author: seat.name, note, sequence: seq });
  const stored = { roomId, version, authorId: seat.id, text, sha256, note, partyIds, createdAt: draft.now };
  await tx.documentVersion.createMany({ data: { ...stored, namesParties: partyIds.length > 0 } });
  return { version, sha256 };
}

export function writeDocument(context: Context, input: WriteInput): Promise<WrittenVersion> {
  return changeDocument(context, "write", input, async (edit, signer) => {
    refuseIfClosed(edit.draft.room);
    await refuseUnlessCurrent(edit.tx, edit.draft.room, input.baseVersion);
    return writeVersion(edit, signer, input);
  });
}
