const EXCERPT_CHARACTERS = 80;

/** The first words of a text. No word is cut in two, because a part of the room's id could not be hidden from a watcher. */
export function excerptOf(text: string): string {
  const characters = Array.from(text.replace(/\s+/g, " ").trim());
  if (characters.length <= EXCERPT_CHARACTERS) return characters.join("");
  return `${characters
    .slice(0, EXCERPT_CHARACTERS)
    .join("")
    .replace(/ ?[\w-]*$/, "")}…`;
}
