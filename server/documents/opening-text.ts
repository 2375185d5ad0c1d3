import { createHash } from "node:crypto";
import { isRefusal, Refusal } from "../platform/refusal";
import type { Opening } from "../room/changes/create-room";
import { VERSION_BYTES } from "../room/changes/storage-use";
import { termsOf, type RoomState } from "../room/room-state";
import { withEveryTerm } from "../room/terms/term-text";
import { EVERYONE } from "./choose-parties";
import { partiesOf, partyOf } from "./parties";
import { bytesOf, type Wording } from "./shared-words";
import { trialValuesOf, wordingOf } from "./wording";

// The version that a room is made with. Whoever makes a room need not become a party, so it has no author. Everyone who
// takes a seat becomes its party, and at least two must approve it. With terms it has no values, and cannot be approved.

function openingWordsOf(room: RoomState, document: string): Wording {
  const terms = termsOf(room);
  if (terms.length === 0) return { text: document };
  // A trial offer finds now whatever would make every real one fail, such as a placeholder that names no term.
  try {
    wordingOf(room, null, { text: document, values: trialValuesOf(terms) });
  } catch (error) {
    if (!isRefusal(error, "invalid_request")) throw error;
    throw new Refusal(error.reason, error.message.replace(/^`text`/, "`document`"), { field: "document" });
  }
  return { text: withEveryTerm(terms, document), template: document };
}

export function openingWith(document: string | null | undefined): Opening | undefined {
  if (!document) return undefined;
  return (draft) => {
    const { room } = draft;
    const words = openingWordsOf(room, document);
    const first = { version: 1, sha256: createHash("sha256").update(words.text).digest("hex") };
    draft.record("written", { ...first, parties: partiesOf(room, EVERYONE).map((each) => partyOf(room, each)) });
    draft.update({ documentVersion: 1, hasOpeningText: true });
    draft.otherBytes += VERSION_BYTES + bytesOf(words);
    const data = { roomId: room.id, ...first, ...words, ...EVERYONE, createdAt: draft.now };
    return (tx) => tx.documentVersion.createMany({ data });
  };
}
