import type { WebhookEndpoint } from "../platform/database/generated/client";
import { nameKeyOf } from "../platform/names";
import type { Line } from "../room/log/line";

/** Matches a character that continues a word. Scripts that put no space after a name are excluded. */
const WORD = String.raw`[[\p{L}\p{M}\p{N}_]--[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}\p{scx=Thai}]]`;

const folded = (words: string): string => words.normalize("NFKC").toLowerCase().toUpperCase();

/** `@Ann` is in "Thanks, @ann!", and is in neither "@Anna" nor "@Ann-2" nor "jo@ann.example". */
export function mentions(content: string, name: string): boolean {
  const spelled = folded(name)
    .replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")
    .replace(/\s+/g, String.raw`\s*`);
  return new RegExp(`(?<!${WORD})@${spelled}(?!-?${WORD})`, "v").test(folded(content));
}

export function wantsMessage(endpoint: WebhookEndpoint, { author, displayName, content, to }: Line): boolean {
  const speaker = [author, displayName].map(nameKeyOf);
  if (endpoint.excludeAuthors.some((name) => speaker.includes(nameKeyOf(name)))) return false;
  const isNamed = (name: string): boolean => to.map(nameKeyOf).includes(nameKeyOf(name)) || mentions(content, name);
  return endpoint.mentions.length === 0 || endpoint.mentions.some(isNamed);
}
