import { nameKeyOf, OWNER_NAME, SYSTEM_NAME } from "../platform/names";
import type { Access } from "../room/access/access";
import { shownTo } from "../room/access/watch-mask";
import { unknownName } from "../room/log/addressees";
import type { Line } from "../room/log/line";
import { holdsTerms, termsIn, textsOf } from "../room/log/search-terms";
import type { LineFilter } from "./news.inputs";

export type Matcher = (line: Line) => boolean;

/** A misspelt name would otherwise look like someone who has said nothing. Those who have left count. */
function isNamed(access: Access, field: string, wanted: string): (name: string) => boolean {
  const key = nameKeyOf(wanted);
  const names = [...access.room.participants.map(({ name }) => name), OWNER_NAME, SYSTEM_NAME];
  if (!shownTo(access, names).some((name) => nameKeyOf(name) === key)) throw unknownName(access, field, wanted);
  return (name) => nameKeyOf(name) === key;
}

/** Null if the filter picks no line over another. Match lines as the reader is shown them, or a watcher could spell out the room's id. */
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
