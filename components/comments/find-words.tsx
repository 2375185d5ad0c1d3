import { useDeferredValue, useMemo, useState, type ReactNode } from "react";
import { withoutSpace, type SourceMap } from "@/components/markdown/source-map";
import { VisibleText } from "@/components/markdown/visible-text";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import type { Place } from "@/server/comments/comment.types";
import { clauseAt, type Clause } from "@/server/documents/outline/outline";
import { asTyped } from "@/server/platform/typography";
import { sourcePlaceOf, wordsAt } from "./selected-words";

const MOST_FOUND = 20;
const CONTEXT = 50;

/** Each character stays one character, so that offsets hold. */
const folded = (text: string): string =>
  text.replace(/[A-Z]|[^ -~]/g, (character) => {
    const plain = asTyped(character).toLowerCase();
    return plain.length === 1 ? plain : character;
  });

function placesOf(map: SourceMap, shown: string, typed: string): Place[] {
  const sought = folded(withoutSpace(typed));
  const places: Place[] = [];
  let start = sought ? shown.indexOf(sought) : -1;
  for (; start !== -1 && places.length <= MOST_FOUND; start = shown.indexOf(sought, start + sought.length)) {
    const place = sourcePlaceOf(map, { start, end: start + sought.length });
    if (place) places.push(place);
  }
  return places;
}

interface FindWordsProps {
  map: SourceMap;
  outline: Clause[];
  onFound: (place: Place) => void;
}

/** Selects words by typing them, for whoever has no pointer or finds selecting fiddly. */
export function FindWords({ map, outline, onFound }: FindWordsProps): ReactNode {
  const [typed, setTyped] = useState("");
  const sought = useDeferredValue(typed);
  const shown = useMemo(() => folded(map.shown), [map]);
  const places = placesOf(map, shown, sought);
  const wordsBetween = (start: number, end: number): ReactNode => (
    <VisibleText text={wordsAt(map, { start: Math.max(0, start), end: Math.min(end, map.source.length) })} />
  );
  const summary =
    places.length > MOST_FOUND
      ? `These are the first ${MOST_FOUND} places. Type more words to narrow them down.`
      : places.length > 0
        ? "Choose the place."
        : sought.trim() && "The text does not have these words.";

  return (
    <>
      <Field label="Words of the text">
        {(control) => (
          <Input
            {...control}
            // The dialog opens after React's own `autoFocus` has run, and looks for this attribute.
            ref={(input) => input?.setAttribute("autofocus", "")}
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
          />
        )}
      </Field>
      <p aria-live="polite" className="text-muted my-2 min-h-4 text-xs">
        {summary}
      </p>
      <ul className="-mx-2">
        {places.slice(0, MOST_FOUND).map(({ start, end }) => (
          <li key={start} className="border-t">
            <button
              type="button"
              onClick={() => onFound({ start, end })}
              className="hover:bg-ink/5 block w-full px-2 py-2 text-start text-sm wrap-anywhere -outline-offset-2"
            >
              <bdi className="block truncate text-xs/5 font-semibold">{clauseAt(outline, start)?.name}</bdi>{" "}
              <span dir="auto" translate="no" className="text-muted">
                …{wordsBetween(start - CONTEXT, start)}
                <mark className="bg-caution-wash text-ink font-medium">{wordsBetween(start, end)}</mark>
                {wordsBetween(end, end + CONTEXT)}…
              </span>
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}
