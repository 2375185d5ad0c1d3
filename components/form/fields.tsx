import { use, useEffect, useState, type ComponentProps, type ReactNode } from "react";
import { useController, type ControllerRenderProps } from "react-hook-form";
import { Choice } from "@/components/ui/choice";
import { Field } from "@/components/ui/field";
import { Input, Select, Textarea, type Option } from "@/components/ui/input";
import { FormContext } from "./use-form";

export interface Labelled {
  /** The field's path in the procedure's input. A refusal that names this path is shown under the field. */
  name: string;
  label: string;
  optional?: boolean;
  hint?: ReactNode;
}

export function useField(
  name: string,
  label: string,
): Omit<ControllerRenderProps, "value"> & { value: unknown; error?: string } {
  const labels = use(FormContext)?.labels;
  useEffect(() => {
    labels?.set(name, label);
    return () => void labels?.delete(name);
  }, [labels, name, label]);
  const { field, fieldState } = useController({ name });
  return { ...field, error: fieldState.error?.message };
}

interface TextFieldProps extends Labelled, Omit<ComponentProps<"input"> & ComponentProps<"textarea">, "name" | "ref"> {
  multiline?: boolean;
  /** Turns the text into the form's value. The box keeps the text as typed while it parses to that value. */
  parse?: (text: string) => unknown;
  /** What joins the items when the value is a list. */
  separator?: string;
  /** A button to show beside the control. */
  button?: ReactNode;
  fieldClassName?: string;
}

export function TextField(props: TextFieldProps): ReactNode {
  const { name, label, optional, hint, multiline, parse = String, separator, button, fieldClassName, ...rest } = props;
  const { value, onChange, ref, error } = useField(name, label);
  const typedText = use(FormContext)?.typedText;
  const [typed, setTyped] = useState("");
  const format = (held: unknown): string => [held].flat().join(separator);
  const text = format(parse(typed)) === format(value) ? typed : format(value);
  const Control = multiline ? Textarea : Input;

  function change({ target }: { target: { value: string } }): void {
    typedText?.note(name, text, target.value);
    setTyped(target.value);
    onChange(parse(target.value));
  }

  return (
    <Field label={label} optional={optional} hint={hint} error={error} className={fieldClassName}>
      {(control) => (
        <div className={button ? "flex max-w-sm gap-2" : "contents"}>
          <Control required={!optional} {...{ ...control, ...rest, name, ref }} value={text} onChange={change} />
          {button}
        </div>
      )}
    </Field>
  );
}

/** A text area whose value is the list of its lines, trimmed and without the blank ones. */
export function LinesField(props: TextFieldProps): ReactNode {
  const linesOf = (text: string): string[] => text.split("\n").flatMap((line) => line.trim() || []);
  return <TextField multiline hint="One on each line." parse={linesOf} separator={"\n"} {...props} />;
}

interface SelectFieldProps<Value> extends Labelled {
  options: Option<Value>[];
  /** Shown instead of the hint when there are no options. */
  none?: string;
  /** Pass this and `onChange` where a choice changes more than this one field. */
  value?: Value;
  onChange?: (value: Value) => void;
}

export function SelectField<Value>(props: SelectFieldProps<Value>): ReactNode {
  const { value: held, onChange: hold, ref, error } = useField(props.name, props.label);
  const { name, label, hint, options, none, value = held as Value, onChange = hold } = props;
  return (
    <Field label={label} hint={options.length > 0 ? hint : none} error={error}>
      {(control) => <Select required {...{ ...control, name, ref, options, value, onChange }} />}
    </Field>
  );
}

interface CodesFieldProps<Code> extends Labelled {
  codes: readonly Code[];
  about: (code: Code) => string;
}

/** A checkbox for each of a set of codes, such as scopes. Its value is the ticked codes, in the set's order. */
export function CodesField<Code extends string>({ name, label, codes, about }: CodesFieldProps<Code>): ReactNode {
  const field = useField(name, label);
  const ticked = field.value as Code[];
  return (
    <fieldset className="grid gap-3 sm:grid-cols-2">
      <legend className="mb-2 text-sm font-medium">{label}</legend>
      {codes.map((code) => (
        <Choice
          key={code}
          type="checkbox"
          checked={ticked.includes(code)}
          onChange={() => field.onChange(codes.filter((each) => ticked.includes(each) !== (each === code)))}
          label={<code className="text-[0.8125rem]">{code}</code>}
          about={about(code)}
        />
      ))}
      {field.error && (
        <p role="alert" className="text-danger col-span-full text-xs">
          {field.error}
        </p>
      )}
    </fieldset>
  );
}
