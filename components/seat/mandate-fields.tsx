import type { ReactNode } from "react";
import { useWatch } from "react-hook-form";
import { SelectField } from "@/components/form/fields";
import { NumberField } from "@/components/form/number-field";
import { showNumber } from "@/server/platform/read-number";
import type { Option } from "@/components/ui/input";
import type { NumberTerm, Term } from "@/server/room/terms/terms";
import { blankWish, FAIR_SCORE, nameOf, wishOf, type WishValues } from "./term-forms";

const WANTS: Option<string>[] = [
  ["low", "As low as possible"],
  ["high", "As high as possible"],
  ["any", "It does not matter to me"],
];
const SCORES: Option<number | null>[] = [
  [1, "Ideal"],
  [FAIR_SCORE, "Fine"],
  [0.2, "Only if I must"],
  [null, "Not acceptable"],
];
const WEIGHTS: Option<number>[] = [
  [1, "A little"],
  [2, "A fair amount"],
  [4, "A great deal"],
];

/** A mandate that came through the API may hold any number, and opening the form must not change it. */
function withHeld<Value>(options: Option<Value>[], held: Value): Option<Value>[] {
  return options.some(([value]) => value === held) ? options : [...options, [held, `As it is (${String(held)})`]];
}

const isMoney = (unit = ""): boolean =>
  /\p{Sc}/u.test(unit) || Intl.supportedValuesOf("currency").includes(unit.toUpperCase());

function Bounds({
  name,
  term: { unit, min, max },
  want,
}: {
  name: string;
  term: NumberTerm;
  want: "low" | "high";
}): ReactNode {
  const range = { min, max, unit, placeholder: unit };
  // In the lobby the range is still being typed, and may not be settled.
  const span = min < max ? `From ${showNumber(min)} to ${showNumber(max)}. ` : "";
  const worst = want === "high" ? "The least I would take" : `The most I would ${isMoney(unit) ? "pay" : "accept"}`;
  return (
    <div className="grid grid-cols-1 gap-3 @sm:grid-cols-2">
      <NumberField label={worst} name={`${name}.limit`} hint={`${span}It never goes past this.`} {...range} />
      <NumberField label="What I hope for" name={`${name}.target`} optional {...range} />
    </div>
  );
}

function WishFields({ name, term, isAlone }: { name: string; term: Term; isAlone: boolean }): ReactNode {
  const wish = { ...blankWish(), ...(useWatch({ name }) as WishValues | undefined) };
  return (
    <fieldset className="@container flex min-w-0 flex-col gap-3 rounded-lg border px-3 pt-1 pb-3">
      <legend className="px-1 font-serif text-lg wrap-anywhere">
        <bdi>{nameOf(term)}</bdi>
      </legend>
      {"options" in term ? (
        term.options.map((option, place) => {
          const score = wish.scores[place] === undefined ? FAIR_SCORE : wish.scores[place];
          return (
            <SelectField
              key={place}
              label={option}
              name={`${name}.scores.${place}`}
              options={withHeld(SCORES, score)}
              value={score}
            />
          );
        })
      ) : (
        <>
          <SelectField label="I want it" name={`${name}.want`} options={WANTS} />
          {(wish.want === "low" || wish.want === "high") && <Bounds name={name} term={term} want={wish.want} />}
        </>
      )}
      {!isAlone && wishOf(term, wish) && (
        <SelectField label="How much it matters" name={`${name}.weight`} options={withHeld(WEIGHTS, wish.weight)} />
      )}
    </fieldset>
  );
}

/** A mandate in plain words. Its form holds `wishes`, one for each term. */
export function MandateFields({ terms }: { terms: readonly Term[] }): ReactNode {
  return (
    <>
      <p className="text-muted text-xs">
        Your limits are yours alone. No model sees them, and the server stops any offer or approval of your agent that
        is past them.
      </p>
      {terms.map((term, place) => (
        <WishFields key={place} name={`wishes.${place}`} term={term} isAlone={terms.length === 1} />
      ))}
    </>
  );
}
