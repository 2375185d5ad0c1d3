/** Without what hides between characters or only changes their form. */
export function visible(text: string): string {
  return text.replace(/[\p{Default_Ignorable_Code_Point}*`]/gu, "").normalize("NFKC");
}

export function plain(text: string): string {
  return visible(text).toUpperCase().toLowerCase();
}
