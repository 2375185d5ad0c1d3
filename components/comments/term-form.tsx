import { useEffect, type ReactNode } from "react";
import { useWatch } from "react-hook-form";
import { useTRPCClient } from "@/components/api/trpc";
import { useVersion } from "@/components/document/use-document";
import { SelectField, TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { withoutBold } from "@/components/markdown/bold-marks";
import { VisibleText } from "@/components/markdown/visible-text";
import { countOf } from "@/components/room/room-wording";
import type { Option } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { writeInput } from "@/server/documents/document.inputs";
import type { DocumentView, WrittenVersion } from "@/server/documents/document.types";
import { readingsOf, showNumber } from "@/server/platform/read-number";
import { figuresIn, type Figure } from "@/server/room/terms/figures";
import type { RoomView } from "@/server/room/room.types";
import type { SelectedWords } from "./selected-words";

const CONTEXT = 60;
const UNIT_BEFORE = /(\p{Sc}|\b[A-Z]{3})\s?$/u;
const UNIT_AFTER = /^\)?\s?(%|\p{Sc}|(?:[A-Z]{3}|(?:\p{Ll}+ )?(?:hour|day|week|month|year)s?)\b)/u;

/** What stands on each side of a figure in its line, in whole words. */
function surroundingsOf(text: string, { start, end }: Figure): [string, string] {
  const from = Math.max(text.lastIndexOf("\n", start) + 1, text.lastIndexOf(" ", start - CONTEXT) + 1);
  const after = /^.{0,60}\S{0,30}/u.exec(text.slice(end, end + 4 * CONTEXT))?.[0] ?? "";
  const unmarked = (words: string): string => withoutBold(words).replaceAll("**", "");
  return [unmarked(text.slice(Math.max(from, start - 2 * CONTEXT), start)), unmarked(after)];
}

/** A term that has its name already has its unit and its meaning too. */
function NewTermFields({ figure, sameKeys }: { figure: Figure; sameKeys: string[] }): ReactNode {
  const key = useWatch<{ key: string }, "key">({ name: "key" });
  if (sameKeys.includes(key.trim())) return null;
  const readings = readingsOf(figure.written).map((value): Option<number | null> => [value, showNumber(value)]);
  return (
    <>
      {readings.length > 1 && (
        <SelectField name="value" label={`What does ${figure.written} mean?`} options={readings} />
      )}
      <TextField name="unit" label="Unit" optional hint="It is shown beside offers." autoComplete="off" />
    </>
  );
}

interface TermFormProps {
  room: RoomView;
  selected: SelectedWords;
  onSaved: (written: WrittenVersion) => void;
  onCancel: () => void;
}

function FigureForm(props: TermFormProps & { base: DocumentView; figure: Figure }): ReactNode {
  const { room, base, figure, onSaved, onCancel } = props;
  const { text = "", version: baseVersion, values } = base;
  const { documents } = useTRPCClient();
  const [before, after] = surroundingsOf(text, figure);
  const readings = readingsOf(figure.written);
  const sameKeys = Object.entries(values ?? {}).flatMap(([key, value]) =>
    readings.includes(Number(value)) ? key : [],
  );
  const repeats = figuresIn(text, { start: 0, end: text.length }).filter(({ written }) => written === figure.written);
  const form = useForm({
    schema: writeInput,
    initial: { key: "", value: null, unit: (UNIT_BEFORE.exec(before) ?? UNIT_AFTER.exec(after))?.[1] ?? "" },
    toInput: ({ key, value, unit }) => ({
      roomId: room.roomId,
      baseVersion,
      marks: [{ key: key.trim(), quote: figure.written, start: figure.start, value, unit: unit.trim() || null }],
    }),
    labels: { "marks.0.quote": "Your selection" },
    send: (input, idempotencyKey) => documents.write.mutate({ ...input, idempotencyKey }),
    onSaved,
  });
  const { setFocus } = form.fields;
  useEffect(() => setFocus("key"), [setFocus]);

  const isStale = (room.documentVersion ?? 0) > baseVersion && !form.isBusy;
  const hint =
    sameKeys.length > 0
      ? `If this is the term “${sameKeys.join("” or “")}” again, give that name. Both places then change together.`
      : repeats.length > 1
        ? `This figure also stands in ${countOf(repeats.length - 1, "other place")}. A place changes with the term only once you mark it under the same name.`
        : "Such as “fee” or “notice period”.";
  return (
    <Form form={form} verb="Make it a term" onCancel={onCancel} incomplete={isStale}>
      <p dir="auto" translate="no" className="text-muted border-s-2 ps-3 font-serif wrap-anywhere">
        <VisibleText text={before} />
        <mark className="bg-caution-wash text-ink font-semibold">{figure.written}</mark>
        <VisibleText text={after} />
      </p>
      {/\([^()\d]{0,6}$/.test(before) && (
        <p className="text-muted -mt-2 text-xs">
          If the figure is also spelled out in words, only its digits will stay.
        </p>
      )}
      <TextField name="key" label="Name" hint={hint} autoComplete="off" />
      <NewTermFields {...{ figure, sameKeys }} />
      {isStale && (
        <Notice tone="caution" title={`Version ${room.documentVersion} has arrived.`}>
          Close this, and select the figure in the new text.
        </Notice>
      )}
    </Form>
  );
}

/** Turns the figure in some selected words into a term. A selection may hold only a part of its figure. */
export function TermForm(props: TermFormProps): ReactNode {
  const { room, selected } = props;
  const { data: base } = useVersion(room.roomId, selected.version);
  const [figure] = figuresIn(base?.text ?? "", selected);
  return base && figure && <FigureForm {...props} {...{ base, figure }} />;
}
