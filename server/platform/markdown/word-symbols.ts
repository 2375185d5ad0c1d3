/**
 * Word writes a character of its Wingdings and Symbol fonts as a private code, which other fonts draw as one and the
 * same empty box. These are its check boxes and its usual bullets.
 */
const SHAPES: Record<string, string> = {
  "\uF06F": "☐",
  "\uF071": "☐",
  "\uF0A8": "☐",
  "\uF0FE": "☑",
  "\uF078": "☒",
  "\uF0FD": "☒",
  "\uF0FC": "✓",
  "\uF0FB": "✗",
  "\uF0B7": "•",
  "\uF0A7": "▪",
  "\uF076": "❖",
  "\uF0D8": "➢",
};

export function withWordSymbols(text: string): string {
  return text.replace(/[\uF020-\uF0FF]/g, (code) => SHAPES[code] ?? code);
}
