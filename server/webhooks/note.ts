import { quoted, quotedList } from "../platform/names";

/** A short message for a person. `title` and `text` contain users' text, while `link` is always ours. */
export interface Note {
  title: string;
  text: string;
  link: string;
}

/** However they are escaped, these fit a Slack block (3,000), a Discord message (2,000), and ntfy and push (4 KiB). */
const CHARACTERS = { title: 120, text: 500, excerpt: 300 };

function oneLine(words: string, most: number): string {
  const characters = Array.from(words.replace(/[\s\p{Cc}\u202A-\u202E\u2066-\u2069]+/gu, " ").trim());
  return characters.length > most ? `${characters.slice(0, most - 1).join("")}…` : characters.join("");
}

export function noteOf(roomName: string, text: string, link: string): Note {
  return { title: oneLine(roomName, CHARACTERS.title) || "Parlour", text: oneLine(text, CHARACTERS.text), link };
}

export function excerptOf(words: string): string {
  return quoted(oneLine(words, CHARACTERS.excerpt));
}

/** Pass a room's `agreedBy` and `agreedVersion`, so that a note says "agreed" only when the document is. */
export function agreementIn(agreedBy: string[], version?: number | null): string {
  if (!version) return "There is no agreement.";
  return `Version ${version} of the document is agreed by ${quotedList(agreedBy)}.`;
}
