// Pages import this too, to show where a line matches.

const ACCENTS = /[\u0300-\u036f]/g;
/** Words in double quotes, straight or curly, or else one word. */
const TERMS = /["“„]([^"“”„]+)["”“]|\S+/g;

/** Without case, accents, Unicode form or line breaks. The database's way of doing that depends on its locale. */
export function searchable(text: string): string {
  return text.normalize("NFKD").replace(ACCENTS, "").normalize("NFC").toLowerCase().toUpperCase().replace(/\s+/g, " ");
}

/** What a text must hold, each anywhere, to match the query. */
export function termsIn(query: string): string[] {
  return Array.from(searchable(query).matchAll(TERMS), ([word, phrase]) => phrase ?? word);
}
