import { LRUCache } from "lru-cache";
import unhomoglyph from "unhomoglyph";
import { nameKeyOf, OWNER_NAME, quoted, SYSTEM_NAME } from "./names";
import { Refusal } from "./refusal";

// Unicode's table of confusable characters is large, so this stays apart from names.ts, which the pages import.

type Looks = readonly [asWritten: string, inLowerCase: string];

/** A new name is compared with every name of its room, which may have thousands. */
const knownLooks = new LRUCache<string, Looks>({ max: 20_000 });

const skeletonOf = (name: string): string => nameKeyOf(unhomoglyph(name.normalize("NFKD")));

/** A capital I resembles a small l, and a small i does not. So a name is compared in both letter cases. */
function looksOf(name: string): Looks {
  const looks = knownLooks.get(name) ?? [skeletonOf(name), skeletonOf(name.toLowerCase())];
  knownLooks.set(name, looks);
  return looks;
}

/** Whether a reader could take one name for the other, such as `Seller` with a Cyrillic letter in it. */
export function lookAlike(one: string, other: string): boolean {
  const [first, second] = [looksOf(one), looksOf(other)];
  return first[0] === second[0] || first[1] === second[1];
}

/** Matches the suffix that `partyNameOf` adds for a later holder of a name. */
const NUMBERED_HOLDER = /\(HOLDER\d+OFTHISNAME\)$/;

export function looksReserved(name: string): boolean {
  return lookAlike(name, SYSTEM_NAME) || lookAlike(name, OWNER_NAME);
}

export function refuseReservedName(name: string): void {
  if (looksReserved(name) || NUMBERED_HOLDER.test(nameKeyOf(name))) {
    throw new Refusal("name_taken", `The name ${quoted(name)} is kept for the room's own use.`);
  }
}
