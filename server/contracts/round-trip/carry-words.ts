import { differences, splitWords } from "../word-out/compare";
import { hasReturnedWords, type Readings } from "./same-words";

const isRow = (line: string): boolean => /^\s*\|/.test(line);

/** Makes the edits of one line in the stored spelling of that line. If that would show other words, the file's line stands. */
export function carryWords(line: Readings): string {
  if (line.returned === line.sent || line.returned === line.stored) return line.stored;
  // The marks of a paragraph could reach over the cells of the row that it has become.
  if (line.stored === line.sent || isRow(line.sent) !== isRow(line.returned)) return line.returned;
  const [stored, sent, returned] = [splitWords(line.stored), splitWords(line.sent), splitWords(line.returned)];

  // Each word that was sent gets three slots: marks that only the stored line has there, what was typed there, and itself.
  const slots = [...sent, ""].map((word) => ({ marks: "", typed: "", word, isRemoved: false, isEdited: false }));
  for (const { before, after } of differences(sent, returned)) {
    const slot = slots[before[0]];
    if (slot) Object.assign(slot, { typed: returned.slice(...after).join(""), isEdited: true });
    for (const removed of slots.slice(...before)) Object.assign(removed, { word: "", isRemoved: true });
  }
  for (const { before, after } of differences(sent, stored)) {
    const [start, end] = before;
    const [slot, spelling, covered] = [slots[start], stored.slice(...after).join(""), slots.slice(start, end)];
    if (!slot || covered.some((each, at) => each.isRemoved || (at > 0 && each.isEdited))) continue;
    if (start < end) covered.forEach((each, at) => (each.word = at === 0 ? spelling : ""));
    else if (spelling !== slot.typed && !(slot.isRemoved && !slot.isEdited)) slot.marks = spelling;
  }

  // Marks that open the line, or the words that were replaced, stay before what was typed.
  const merged = slots
    .map(({ marks, typed, word, isRemoved }, at) => (at === 0 || isRemoved ? marks + typed : typed + marks) + word)
    .join("");
  return hasReturnedWords(merged, line) ? merged : line.returned;
}
