import { use, useEffect, useId, useRef, useState, type ComponentProps, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { useField, type Labelled } from "./fields";
import { readingsOf, showNumber, writeNumber } from "@/server/platform/read-number";
import { FormContext } from "./use-form";

type InputProps = Pick<ComponentProps<"input">, "placeholder" | "required" | "className">;

interface NumberFieldProps extends Labelled, InputProps {
  /** The default is 0, because a phone's number keypad has no minus sign. */
  min?: number;
  max?: number;
  /** A unit that the person may type beside the figure. */
  unit?: string;
  fieldClassName?: string;
  /** Called when the person changes the figure. */
  onEdit?: () => void;
}

function heldFor(text: string, unit?: string): number | null {
  if (text.trim() === "") return null;
  const [only = NaN, other] = readingsOf(text, unit);
  return other === undefined ? only : NaN;
}

/** A form may start with digits as text, where its procedure takes them so. */
function textFor(held: unknown): string {
  if (typeof held === "string") return held;
  return typeof held === "number" && !Number.isNaN(held) ? writeNumber(held) : "";
}

function problemWith(held: unknown, min: number, max: number): string | undefined {
  if (typeof held !== "number") return undefined;
  if (Number.isNaN(held)) return "This is not yet one clear number.";
  if (held < min) return `This must be at least ${showNumber(min)}.`;
  return held > max ? `This must be at most ${showNumber(max)}.` : undefined;
}

interface ReadingsProps {
  text: string;
  unit?: string;
  onChoose: (value: number) => void;
}

/** Shows how the text was understood, or asks which number is meant. Up to three plain digits need neither. */
function Readings({ text, unit, onChoose }: ReadingsProps): ReactNode {
  const readings = readingsOf(text, unit);
  const [first, second] = readings;
  const withUnit = (value: number): string => [showNumber(value), unit].join(" ").trim();
  if (/^\d{0,3}$/.test(text.trim())) return null;
  if (first === undefined) return <p className="text-caution">Write one number in digits, such as 1250 or 12.5.</p>;
  if (second === undefined) {
    return (
      <p className="text-muted">
        Read as{" "}
        <bdi translate="no" className="text-ink font-medium">
          {withUnit(first)}
        </bdi>
      </p>
    );
  }
  return (
    <div className="flex flex-wrap items-center gap-1.5">
      <p className="text-caution font-medium">Which do you mean?</p>
      {readings.map((value) => (
        <Button key={value} variant="secondary" size="sm" translate="no" onClick={() => onChoose(value)}>
          <bdi>{withUnit(value)}</bdi>
        </Button>
      ))}
    </div>
  );
}

/**
 * Its value is null while it is empty. It is NaN, which blocks sending, while the text means no number or two.
 * It is a text box: the browser's number box drops the marks that it does not know, and turns with the mouse wheel.
 */
export function NumberField(props: NumberFieldProps): ReactNode {
  const { name, label, optional, hint, min = 0, max = Infinity, unit, fieldClassName, onEdit, ...rest } = props;
  const { value, onChange, ref, error } = useField(name, label);
  const { typedText, fieldChecks } = use(FormContext) ?? {};
  const [typed, setTyped] = useState(() => typedText?.typedIn(name) ?? "");
  const readingsId = useId();
  const box = useRef<HTMLDivElement>(null);
  const text = Object.is(heldFor(typed, unit), value) ? typed : textFor(value);

  useEffect(() => {
    fieldChecks?.set(name, (held) => problemWith(held, min, max));
    return () => void fieldChecks?.delete(name);
  }, [fieldChecks, name, min, max]);

  function change(next: string): void {
    typedText?.note(name, text, next);
    setTyped(next);
    onChange(heldFor(next, unit));
    onEdit?.();
  }

  function choose(reading: number): void {
    change(writeNumber(reading));
    // The button that had the focus is about to go.
    box.current?.querySelector("input")?.focus();
  }

  return (
    <Field label={label} optional={optional} hint={hint} error={error} className={fieldClassName}>
      {(control) => (
        <div ref={box}>
          <Input
            required={!optional}
            {...{ ...control, ...rest, name, ref }}
            aria-describedby={[readingsId, control["aria-describedby"]].join(" ").trim()}
            dir="ltr"
            inputMode={min < 0 ? undefined : "decimal"}
            autoComplete="off"
            value={text}
            onChange={({ target }) => change(target.value)}
          />
          <div id={readingsId} aria-live="polite" className="text-xs wrap-anywhere *:mt-1.5">
            <Readings text={text} unit={unit} onChoose={choose} />
          </div>
        </div>
      )}
    </Field>
  );
}
