import type { StoredVersion } from "../documents/versions";
import type { RoomState } from "../room/room-state";
import { invalidField } from "../room/terms/terms";
import type { NewComment } from "./comment.inputs";
import type { Place } from "./comment.types";
import { fitReplacement } from "./fit-replacement";
import { QuoteFinder } from "./places/find-quote";
import { contextOf } from "./places/stored-places";
import { SuggestedText } from "./suggested-text";

/** A comment whose quotation has been found. */
export interface PlannedComment extends Place {
  version: number;
  quote: string;
  before: string;
  after: string;
  clause?: string;
  text: string;
  replacement?: string;
}

/** Gives the start of a field's name for an item of a list, such as `comments.2.`. */
export type PrefixOf = (list: "comments" | "actions", index: number) => string;

/** Checks new comments against the version that they quote. It stores nothing. */
export function planComments(
  room: RoomState,
  stored: StoredVersion,
  comments: NewComment[],
  prefixOf: PrefixOf,
): { text: string; planned: PlannedComment[] } {
  const { version } = stored;
  const [finder, suggested] = [new QuoteFinder(stored.text, version), new SuggestedText(room, stored)];

  function replacementFor(place: Place, given: NewComment, field: string): string | undefined {
    if (typeof given.replacement !== "string") return undefined;
    const quote = stored.text.slice(place.start, place.end);
    const fitted = fitReplacement(quote, suggested.filled(given.quote), given.replacement) ?? given.replacement;
    if (suggested.filled(fitted) === quote) throw invalidField(field, "is the same as the quotation");
    suggested.changeFor(place, fitted, field);
    return fitted;
  }

  const planned = comments.map((given, index) => {
    const prefix = prefixOf("comments", index);
    const text = given.text?.trim() ? given.text : "";
    if (!text && typeof given.replacement !== "string")
      throw invalidField(`${prefix}text`, "is required, unless you suggest a `replacement`");
    const place = finder.find({ ...given, quote: suggested.filled(given.quote) }, prefix);
    return {
      ...place,
      ...contextOf(stored.text, place),
      version,
      quote: stored.text.slice(place.start, place.end),
      clause: finder.clauseOf(place),
      text,
      replacement: replacementFor(place, given, `${prefix}replacement`),
    };
  });
  return { text: stored.text, planned };
}
