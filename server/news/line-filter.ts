import { nameKeyOf, OWNER_NAME, SYSTEM_NAME } from "../platform/names";
import type { Access } from "../room/access/access";
import { shownTo } from "../room/access/watch-mask";
import { unknownName } from "../room/log/addressees";
import type { Line } from "../room/log/line";
import { holdsTerms, termsIn, textsOf } from "../room/log/search-terms";
import type { LineFilter } from "./news.inputs";

export type Matcher = (line: Line) => boolean;

/** Refuses an unknown name, since a misspelt one would look like a silent speaker. Those who have left are known. */
function isNamed(access: Access, field: string, wanted: string): (name: string) => boolean {
  const key = nameKeyOf(wanted);
  const names = [...access.room.participants.map(({ name }) => name), OWNER_NAME, SYSTEM_NAME];
  if (!shownTo(access, names).some((name) => nameKeyOf(name) === key)) throw unknownName(access, field, wanted);
  return (name) => nameKeyOf(name) === key;
}

/** Returns null if nothing is filtered. Match only lines as shown, or a watcher could guess the room's id by searching. */
export function matcherOf(access: Access, { from, to, q }: LineFilter): Matcher | null {
  if (!from && !to && !q) return null;
  const isSpeaker = from && isNamed(access, "from", from);
  const isAddressee = to && isNamed(access, "to", to);
  const terms = q && termsIn(q);
  return (line) =>
    (!isSpeaker || isSpeaker(line.author) || isSpeaker(line.displayName)) &&
    (!isAddressee || line.to.some(isAddressee)) &&
    (!terms || holdsTerms(textsOf(line), terms));
}
