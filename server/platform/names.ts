export const SYSTEM_NAME = "system";
export const OWNER_NAME = "Room owner";

/** Names that differ only in case, spacing, invisible marks or Unicode form have one key. Keys are stored, so this never changes. */
export function nameKeyOf(name: string): string {
  // Lower case alone would keep ß apart from SS, and ς from σ.
  const caseless = name.normalize("NFKC").toLowerCase().toUpperCase();
  return caseless.replace(/[\s\u2800\p{Default_Ignorable_Code_Point}]/gu, "").normalize("NFKC");
}

const RESERVED_KEYS = [SYSTEM_NAME, OWNER_NAME].map(nameKeyOf);

export function isReservedName(name: string): boolean {
  return RESERVED_KEYS.includes(nameKeyOf(name));
}

/** Quotes a participant's text, so that it cannot be mistaken for the server's sentence around it. */
export function quoted(words: string): string {
  return JSON.stringify(words);
}

export const quotedList = (names: string[]): string => new Intl.ListFormat("en").format(names.map(quoted));

const COLORS = ["#0f8b8d", "#c2571a", "#6d5bd0", "#b83280", "#3f8a36", "#2b6cb0", "#a07a12", "#c53030"] as const;
export const SYSTEM_COLOR = "#6b7280";
export const OWNER_COLOR = "#57534e";

export function colorAt(position: number): string {
  return COLORS[position % COLORS.length] ?? COLORS[0];
}
