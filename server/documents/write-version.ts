import { createHash } from "node:crypto";
import { attachFiles } from "../files/attach-files";
import type { Transaction } from "../platform/database/database";
import { quoted } from "../platform/names";
import { Refusal } from "../platform/refusal";
import { attachmentsIn, type Attachment } from "../room/attachments";
import type { Edit } from "../room/change-room";
import { refuseIfClosed, refuseIfPaused } from "../room/close-room";
import { termsOf, type Participant, type RoomState } from "../room/room-state";
import { showValue } from "../room/term-text";
import type { Context } from "../room/trpc";
import type { WriteInput } from "./document.inputs";
import { certifiedFile, type WrittenVersion } from "./document.types";
import { DOCUMENT_LIMITS } from "./limits";
import { partiesOf, partyIdsNamed } from "./parties";
import { changeDocument, type Signer } from "./signer";
import { findVersion, refuseUnlessCurrent, type StoredVersion } from "./versions";
import { wordingOf, type NewVersion } from "./wording";

/** Where a version chose its parties, an outsider cannot replace it while any of them is still there. */
function refuseOutsider(room: RoomState, current: StoredVersion, author: Participant): void {
  if (!current.namesParties || [current.authorId, ...current.partyIds].includes(author.id)) return;
  if (partiesOf(room, current).every(({ leftAt }) => leftAt)) return;
  throw new Refusal("not_a_party", `Version ${current.version} names its parties, and you are not one of them.`);
}

/** Each version lists its parties, so a crowd would make the document's history grow with the room. */
function refuseCrowd(room: RoomState, partyIds: string[]): void {
  if (room.admission !== "link" || partiesOf(room, { partyIds }).length <= DOCUMENT_LIMITS.parties) return;
  const message = `\`parties\` is required, since the room has more than ${DOCUMENT_LIMITS.parties} names.`;
  throw new Refusal("invalid_request", message, { field: "parties" }, "List those who are to approve it.");
}

/** Outsiders cannot put an agreement of their own in place of one that stands. */
async function refuseTakeover(
  tx: Transaction,
  room: RoomState,
  author: Participant,
  partyIds: string[],
): Promise<void> {
  const agreed = room.agreedVersion && partyIds.length > 0 && (await findVersion(tx, room.id, room.agreedVersion));
  if (!agreed || agreed.partyIds.includes(author.id)) return;
  if (partiesOf(room, agreed).every(({ id, leftAt }) => leftAt ?? partyIds.includes(id))) return;
  throw new Refusal(
    "not_a_party",
    `Only a party to version ${agreed.version}, which is agreed, can leave its parties out.`,
  );
}

/** A whole new text starts afresh, so that nobody's draft takes along files that its author never named. */
async function filesOf(
  tx: Transaction,
  roomId: string,
  current: StoredVersion | null,
  { files, text }: NewVersion,
): Promise<Attachment[] | undefined> {
  if (files) return files.length > 0 ? attachFiles(tx, roomId, files) : undefined;
  return text ? undefined : attachmentsIn(current?.files);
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
  const { text, template, values } = wordingOf(room, current, request);
  // A hosted voice cannot name parties, so it keeps those that were named.
  const kept = credential === "hosted_voice" && current?.namesParties ? current.partyIds : [];
  const partyIds = request.parties ? partyIdsNamed(room, request.parties) : kept;
  refuseCrowd(room, partyIds);
  await refuseTakeover(tx, room, seat, partyIds);
  if (current?.partyIds.length === 0) {
    const data = { partyIds: partiesOf(room, current).map(({ id }) => id) };
    await tx.documentVersion.updateMany({ where: { roomId, version: current.version }, data });
  }

  // Nor can a hosted voice name files.
  const files = await filesOf(tx, roomId, current, credential === "hosted_voice" ? {} : request);
  const [sha256, note] = [createHash("sha256").update(text).digest("hex"), request.note?.trim() ? request.note : null];
  const who = `${credential === "hosted_voice" ? "The agent of " : ""}${quoted(seat.name)}`;
  const offer =
    values &&
    termsOf(room)
      .map((term) => `${term.key} ${quoted(showValue(term, values))}`)
      .join(", ");
  const sentences = [
    `${who} wrote version ${version} of the document (SHA-256 ${sha256}).`,
    offer && `Offer: ${offer}.`,
    files && `Files: ${files.map(({ name }) => quoted(name)).join(", ")}.`,
    note && `Note: ${quoted(note)}`,
  ];
  const { seq } = draft.record("written", sentences.filter(Boolean).join(" "), seat, [], files);
  draft.update({ documentVersion: version });
  const told = {
    author: seat.name,
    note,
    values: values ?? null,
    files: files?.map((file) => certifiedFile.parse(file)),
  };
  draft.emit("document.written", { version, sha256, ...told, sequence: seq });
  const stored = {
    roomId,
    version,
    authorId: seat.id,
    text,
    sha256,
    template,
    values,
    files,
    note,
    partyIds,
    createdAt: draft.now,
  };
  draft.bytesBeside += Buffer.byteLength(text + (template ?? ""));
  await tx.documentVersion.createMany({
    data: { ...stored, namesParties: partyIds.length > 0, byPerson: credential === "seat_page" },
  });
  return { version, sha256 };
}

export function writeDocument(context: Context, input: WriteInput): Promise<WrittenVersion> {
  return changeDocument(context, "write", input, async (edit, signer) => {
    refuseIfClosed(edit.draft.room);
    await refuseUnlessCurrent(edit.tx, edit.draft.room, input.baseVersion);
    return writeVersion(edit, signer, input);
  });
}
