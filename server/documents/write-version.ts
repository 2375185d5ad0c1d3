import { createHash } from "node:crypto";
import { attachFiles } from "../files/attach-files";
import { Refusal } from "../platform/refusal";
import type { Edit } from "../room/changes/change-room";
import { refuseIfClosed, refuseIfPaused } from "../room/changes/close-room";
import { VERSION_BYTES } from "../room/changes/storage-use";
import { attachmentsIn, type Attachment } from "../room/log/attachments";
import type { DataOf, Party } from "../room/log/line-events";
import { offersLeftIn, offersMadeIn, refuseIfNoOffersLeft } from "../room/offers";
import { termsOf, type Participant, type RoomState } from "../room/room-state";
import { showValue } from "../room/terms/term-text";
import type { Context } from "../room/trpc";
import { refuseUnlessCurrent } from "./changes";
import { choosePartiesFor } from "./choose-parties";
import type { WriteInput } from "./document.inputs";
import { certifiedFile, type WrittenVersion } from "./document.types";
import { DOCUMENT_LIMITS } from "./limits";
import { partiesOf, partyOf } from "./parties";
import { rememberWords } from "./recent-words";
import { bytesOf, wordsToStore } from "./shared-words";
import { changeDocument, isSignedByPerson, type Guard, type Signer, type ValuesCheck } from "./signer";
import { findVersion, type StoredVersion } from "./versions";
import { markedWording, wordingOf, type NewVersion } from "./wording";

type PartyChanges = Pick<DataOf<"written">, "parties" | "added" | "dropped">;

function partyChanges(room: RoomState, before: Participant[], after: Participant[]): PartyChanges {
  const onlyIn = (some: Participant[], others: Participant[]): Party[] | undefined => {
    // The list is capped, because a link room's default parties can grow to thousands before a version drops them.
    const found = some.filter((each) => !others.includes(each)).slice(0, DOCUMENT_LIMITS.parties);
    return found.length > 0 ? found.map((each) => partyOf(room, each)) : undefined;
  };
  return {
    parties: after.map((each) => partyOf(room, each)),
    added: onlyIn(after, before),
    dropped: onlyIn(before, after),
  };
}

/** A whole new text drops the current files, so that a draft never carries files that its author did not name. */
function filesOf(current: StoredVersion | null, { text }: NewVersion, named?: Attachment[]): Attachment[] | undefined {
  if (named) return named.length > 0 ? named : undefined;
  return text ? undefined : attachmentsIn(current?.files);
}

/** Stores a new version. Writing does not approve it, and the last agreed version stays in force. */
export async function writeVersion(
  { tx, draft }: Edit,
  signer: Signer,
  request: NewVersion,
  { namedFiles, check, original }: { namedFiles?: Attachment[]; check?: ValuesCheck; original?: Attachment } = {},
): Promise<WrittenVersion> {
  const { room } = draft;
  const { seat } = signer;
  const isHosted = signer.credential === "hosted_voice";
  refuseIfClosed(room);
  refuseIfPaused(room);
  refuseIfNoOffersLeft(room);
  const [roomId, version] = [room.id, room.documentVersion + 1];
  // An app's room has its turn limit instead, for what its hosted voices write.
  if (offersMadeIn(room) >= DOCUMENT_LIMITS.versions && !(seat.kind === "side" && isHosted)) {
    throw new Refusal("too_many_versions", `A document may have ${DOCUMENT_LIMITS.versions} versions.`);
  }
  const current = await findVersion(tx, roomId, room.documentVersion);
  const choice = await choosePartiesFor(tx, room, { current, author: seat, named: request.parties });
  const { marks } = request;
  const wording = marks ? markedWording(draft, current, marks, request) : wordingOf(room, current, request);
  const { text, values } = wording;
  // This check comes after every other refusal, or a request with a deliberate fault could test values unnoticed.
  if (values) check?.(values);
  const before = partiesOf(room, current ?? choice);
  if (current?.partyIds.length === 0) {
    const data = { partyIds: before.map(({ id }) => id) };
    await tx.documentVersion.updateMany({ where: { roomId, version: current.version }, data });
  }

  // A hosted voice cannot name files, so it keeps those that were named.
  const files = filesOf(current, isHosted ? {} : request, namedFiles);
  const [sha256, note] = [createHash("sha256").update(text).digest("hex"), request.note?.trim() ? request.note : null];
  const [party, changes] = [partyOf(room, seat), partyChanges(room, before, partiesOf(room, choice))];
  const facts: DataOf<"written"> = {
    party,
    version,
    sha256,
    ...changes,
    named: Boolean(request.parties ?? changes.added) || undefined,
    values,
    marked: marks ? [...new Set(marks.map(({ key }) => key))] : undefined,
    offer: values && termsOf(draft.room).map((term) => ({ key: term.key, value: showValue(term, values) })),
    files: files?.map(({ name }) => name),
    original,
    note: note ?? undefined,
    hosted: isHosted || undefined,
  };
  const { seq } = draft.record("written", facts, files);
  draft.update({ documentVersion: version });
  draft.emit("document.written", {
    version,
    sha256,
    author: party.name,
    author_id: party.id,
    note,
    values: values ?? null,
    files: files?.map((file) => certifiedFile.parse(file)),
    ...changes,
    sequence: seq,
  });
  const words = wordsToStore(termsOf(draft.room), current, wording);
  draft.otherBytes += VERSION_BYTES + bytesOf(words);
  const byPerson = isSignedByPerson(signer);
  const by = { authorId: seat.id, byPerson, knownToIds: byPerson ? [seat.id] : [], createdAt: draft.now };
  await tx.documentVersion.create({
    data: { roomId, version, ...words, sha256, values, files, note, ...choice, ...by },
    select: { version: true },
  });
  rememberWords({ roomId, version, sha256, createdAt: by.createdAt }, { text, template: wording.template ?? null });
  return { version, sha256, offersLeft: offersLeftIn(draft.room) };
}

export function writeDocument(context: Context, input: WriteInput, guard: Guard): Promise<WrittenVersion> {
  return changeDocument(context, "write", input, guard, async (edit, signer, check) => {
    refuseIfClosed(edit.draft.room);
    await refuseUnlessCurrent(edit.tx, edit.draft.room, input.baseVersion);
    const files = input.files && (await attachFiles(context.services.config, edit.tx, edit.draft.room.id, input.files));
    return writeVersion(edit, signer, input, { namedFiles: files ?? undefined, check });
  });
}
