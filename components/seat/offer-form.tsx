import { useEffect, useEffectEvent, useState, type ReactNode } from "react";
import { useWatch } from "react-hook-form";
import { useTRPCClient } from "@/components/api/trpc";
import { useVersions } from "@/components/document/use-document";
import { ValuesList } from "@/components/document/values-list";
import { SelectField, TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { NumberField } from "@/components/form/number-field";
import { showNumber } from "@/server/platform/read-number";
import { useForm } from "@/components/form/use-form";
import { Button } from "@/components/ui/button";
import type { Option } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import type { Mandate } from "@/server/agents/bargainer/mandate";
import { writeInput } from "@/server/documents/document.inputs";
import { entryOf, type Term, type Value, type Values } from "@/server/room/terms/terms";
import { pastLimitsOf } from "@/server/seats/past-limits";
import { PastLimits } from "./past-limits";
import { explainByPlace, nameOf } from "./term-forms";
import type { WritingProps } from "./writing";

/** Warns of each value that is typed so far and is past a limit. The person may send it all the same. */
function OfferWarning({ terms, mandate }: { terms: Term[]; mandate: Mandate | null }): ReactNode {
  const typed = useWatch<{ values: (Value | null)[] }, "values">({ name: "values" });
  const limits = terms.flatMap((term, place) => {
    const value = typed[place] ?? NaN;
    return typeof value === "string" || Number.isFinite(value)
      ? pastLimitsOf([term], mandate, { [term.key]: value })
      : [];
  });
  return <PastLimits subject="This offer" limits={limits} />;
}

/** A value for each term. The text stays as it is. */
export function OfferForm({ page, onSaved, onCancel }: WritingProps): ReactNode {
  const { room, seat, mandate, document: newest } = page;
  const { documents } = useTRPCClient();
  const { roomId, terms = [] } = room;
  const [baseVersion, setBase] = useState(newest?.version ?? 0);
  const [sent, setSent] = useState<Values | null>();
  const form = useForm({
    schema: writeInput,
    initial: { values: terms.map(({ key }) => entryOf(newest?.values ?? {}, key) ?? null), note: "" },
    toInput: ({ values, note }) => ({
      roomId,
      baseVersion,
      note,
      values: Object.fromEntries(terms.map(({ key }, place) => [key, values[place]])),
    }),
    send(input, idempotencyKey) {
      setSent(input.values);
      return documents.write.mutate({ ...input, idempotencyKey });
    },
    explain: (error) => explainByPlace(terms, error),
    onSaved,
  });

  // An offer whose reply was lost comes back as the next version, and must not be taken for someone else's.
  const { data: versions = [] } = useVersions(room);
  const next = [newest, ...versions].find((each) => each?.version === baseVersion + 1);
  const hasLanded =
    !form.isBusy &&
    next?.authorId === seat.participantId &&
    terms.every(({ key }) => entryOf(next.values ?? {}, key) === entryOf(sent ?? {}, key));
  const finish = useEffectEvent(() => next && onSaved(next));
  useEffect(() => {
    if (hasLanded) finish();
  }, [hasLanded]);

  const newer = newest && newest.version > baseVersion && !form.isBusy && !hasLanded ? newest : null;
  return (
    <Form form={form} verb="Send the offer" onCancel={onCancel} incomplete={newer !== null}>
      {terms.map((term, place) => {
        const field = { label: nameOf(term), name: `values.${place}` };
        if ("options" in term)
          return (
            <SelectField
              key={term.key}
              {...field}
              options={term.options.map((option): Option<string> => [option, option])}
            />
          );
        const { min, max, step, unit } = term;
        const hint = `From ${showNumber(min)} to ${[showNumber(max), unit].join(" ").trim()}, in steps of ${showNumber(step)}.`;
        return <NumberField key={term.key} {...{ ...field, min, max, unit, hint }} />;
      })}
      <OfferWarning terms={terms} mandate={mandate} />
      <TextField label="A word with it" name="note" optional autoComplete="off" />
      {newer && (
        <Notice tone="caution" title={`${newer.author} has written version ${newer.version} meanwhile.`}>
          {newer.values && <ValuesList values={newer.values} />}
          <Button variant="secondary" size="sm" onClick={() => setBase(newer.version)} className="mt-2">
            Answer it with my offer
          </Button>
        </Notice>
      )}
    </Form>
  );
}
