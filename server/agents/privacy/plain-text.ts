/** Removes invisible characters and Markdown emphasis, and normalizes the forms of characters. */
export function visible(text: string): string {
  return text.replace(/[\p{Default_Ignorable_Code_Point}*`]/gu, "").normalize("NFKC");
}

export function plain(text: string): string {
  return visible(text).toUpperCase().toLowerCase();
}
