import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { useFieldArray, useWatch } from "react-hook-form";
import { LinesField, SelectField, TextField } from "@/components/form/fields";
import { NumberField } from "@/components/form/number-field";
import { blankWish, type WishValues } from "@/components/seat/term-forms";
import { Button } from "@/components/ui/button";
import { optionsOf } from "@/components/ui/input";
import type { Term } from "@/server/room/terms/terms";

export interface TermValues {
  key: string;
  kind: "number" | "choice";
  unit: string;
  min: number | null;
  max: number | null;
  step: number | null;
  options: string[];
}

const KINDS = optionsOf({ number: "A number", choice: "A choice" });

/** What is typed so far, as a term. The form's schema refuses one that is not whole. */
export function termOf({ key: name, kind, unit, min, max, step, options }: TermValues): Term {
  const key = name.trim().replace(/\s+/g, " ");
  if (kind === "choice") return { key, options };
  return { key, unit: unit.trim() || undefined, min: min ?? 0, max: max ?? 0, step: step ?? 0 };
}

function TermFields({ place, onRemove }: { place: number; onRemove: () => void }): ReactNode {
  const name = `terms.${place}`;
  const kind = useWatch({ name: `${name}.kind` }) as TermValues["kind"];
  return (
    <div role="group" aria-label={`Term ${place + 1}`} className="relative flex flex-col gap-3 rounded-lg border p-3">
      <div className="grid grid-cols-[1fr_8rem] gap-3">
        <TextField
          label="Term"
          name={`${name}.key`}
          placeholder={kind === "number" ? "Rent" : "Start"}
          autoComplete="off"
        />
        <SelectField label="It is" name={`${name}.kind`} options={KINDS} />
      </div>
      {kind === "choice" ? (
        <LinesField label="Options" name={`${name}.options`} placeholder={"1 March\n1 April"} />
      ) : (
        <div className="grid grid-cols-2 gap-3">
          <NumberField label="From" name={`${name}.min`} min={-Infinity} />
          <NumberField label="To" name={`${name}.max`} min={-Infinity} />
          <NumberField label="In steps of" name={`${name}.step`} />
          <TextField label="Unit" name={`${name}.unit`} optional placeholder="EUR" autoComplete="off" />
        </div>
      )}
      <Button
        variant="ghost"
        size="icon"
        aria-label={`Remove term ${place + 1}`}
        onClick={onRemove}
        className="absolute end-1 top-1"
      >
        <X aria-hidden />
      </Button>
    </div>
  );
}

/** What is to be bargained over. Its form holds `terms`, and the maker's `wishes` in the same order. */
export function TermsFields(): ReactNode {
  const terms = useFieldArray<{ terms: TermValues[] }>({ name: "terms" });
  const wishes = useFieldArray<{ wishes: WishValues[] }>({ name: "wishes" });

  function add(): void {
    wishes.append(blankWish(), { shouldFocus: false });
    const blank = { key: "", kind: "number", unit: "", min: null, max: null, step: 1 } as const;
    terms.append({ ...blank, options: [] }, { focusName: `terms.${terms.fields.length}.key` });
  }

  function remove(place: number): void {
    terms.remove(place);
    wishes.remove(place);
  }

  return (
    <div className="-mt-1 flex flex-col gap-3">
      {terms.fields.length > 0 && (
        <p className="text-muted text-xs">Both sides see the terms, so make each range wider than your own limits.</p>
      )}
      {terms.fields.map(({ id }, place) => (
        <TermFields key={id} place={place} onRemove={() => remove(place)} />
      ))}
      <Button variant="ghost" size="sm" onClick={add} className="text-accent -ms-2.5 self-start">
        <Plus aria-hidden /> {terms.fields.length > 0 ? "Add another term" : "Add a term, such as a price"}
      </Button>
    </div>
  );
}
