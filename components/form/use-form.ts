import { toNestErrors } from "@hookform/resolvers";
import { createContext, useEffect, useRef, useState, type RefObject } from "react";
import * as hookForm from "react-hook-form";
import type { z } from "zod";
import { failureOf, type Failure } from "@/components/api/failure";
import type { TypedText } from "@/components/ui/typed-text";
import { memoryFor } from "./form-memory";
import { fieldAt, relabelled } from "./refusals";
import { useTypedText } from "./use-typed-text";

interface FormOptions<Values, Schema extends z.ZodType, Result> {
  /**
   * The input schema of the procedure that the form calls. A form that is there when its page opens gives a function
   * that imports it, so that zod is fetched only once someone uses the form.
   */
  schema: Schema | (() => Promise<Schema>);
  initial: Values;
  /** Turns the fields' values into the schema's input, where the two differ. */
  toInput?: (values: Values) => unknown;
  /** The key stays the same until this input is saved, so that trying again after a lost answer acts once. */
  send: (input: z.output<Schema>, idempotencyKey: string) => Promise<Result>;
  onSaved?: (result: Result) => unknown;
  /** After a save, "clear" resets the form to `initial`, and "leave" keeps it busy while the next page loads. */
  afterwards?: "clear" | "leave";
  explain?: (error: unknown) => Failure;
  /** Labels for the inputs that a refusal may name, but that are not fields of the form. */
  labels?: Record<string, string>;
  /** Set it to false where the typed text is not worth a question before it is discarded. */
  asksBeforeLeaving?: boolean;
  /** Keeps the input in memory under this name, so that it survives tabs, links and Back without a question. */
  keptAs?: string;
  /** The input is still kept once it is sent, for a form that people come back to and vary. */
  keepsSent?: boolean;
}

export interface FormState {
  element: RefObject<HTMLFormElement | null>;
  labels: Map<string, string>;
  /** Each field's own check of its value, by the field's name. These run before the schema. */
  fieldChecks: Map<string, (held: unknown) => string | undefined>;
  typedText: TypedText;
  isBusy: boolean;
  /** True from a save until the next change. */
  isSaved: boolean;
  /** A refusal that belongs to none of the visible fields. */
  failure: Failure | null;
  submit: () => void;
  onFocus: () => void;
  onChange: () => void;
}

export interface FormHandle<Values extends hookForm.FieldValues, Input> extends FormState {
  fields: hookForm.UseFormReturn<Values, unknown, Input>;
  /** For a button that sends something other than what the fields hold. */
  sendInstead: (input: Input) => void;
  /** Shows the failure of a call that the form did not make. Null clears it. */
  showRefusal: (error: unknown) => void;
}

export const FormContext = createContext<FormState | null>(null);

/** The state of a `Form`. It is sent once at a time, and keeps its input until a save has worked. */
export function useForm<Values extends hookForm.FieldValues, Schema extends z.ZodType, Result>(
  options: FormOptions<Values, Schema, Result>,
): FormHandle<Values, z.output<Schema>> {
  const { schema, initial, toInput = (values): unknown => values, afterwards, explain = failureOf } = options;
  const element = useRef<HTMLFormElement>(null);
  const [memory] = useState(() => memoryFor(options.keptAs));
  const { typedText } = memory;
  const isKept = options.keptAs !== undefined;
  useTypedText(element, typedText, { asks: options.asksBeforeLeaving ?? true, isKept });
  const [labels] = useState(() => new Map<string, string>());
  const [fieldChecks] = useState<FormState["fieldChecks"]>(() => new Map());
  const [status, setStatus] = useState<"editing" | "sending" | "saved">("editing");
  const [failure, setFailure] = useState<Failure | null>(null);
  // These are refs because state changes only with the next render, and a second click can come before that.
  const isSending = useRef(false);
  const dropsInput = useRef(false);

  const imported = useRef<Schema>(undefined);
  const loadSchema = async (): Promise<Schema> =>
    typeof schema === "function" ? (imported.current ??= await schema()) : schema;

  const worded = (message: string, under?: string): string =>
    relabelled(message, new Map([...labels, ...Object.entries(options.labels ?? {})]), under);

  const fields = hookForm.useForm<Values, unknown, z.output<Schema>>({
    defaultValues: (memory.values ?? initial) as hookForm.DefaultValues<Values>,
    async resolver(values, _context, resolving) {
      const errors: Record<string, hookForm.FieldError> = {};
      for (const [name, check] of fieldChecks) {
        const message = check(hookForm.get(values, name));
        if (message) errors[name] = { type: "field", message };
      }
      // The schema is skipped here, because its rules may calculate with a number that is still NaN.
      if (Object.keys(errors).length > 0) return { values: {}, errors: toNestErrors(errors, resolving) };
      const parsed = (await loadSchema()).safeParse(toInput(values));
      if (parsed.success) return { values: parsed.data, errors: {} };
      for (const { code, path, message } of parsed.error.issues) {
        const name = fieldAt(path.join("."), labels);
        const subject = name ?? (path.join(".") || "form");
        errors[name ?? "elsewhere"] ??= { type: code, message: worded(`\`${subject}\` ${message}.`, name) };
      }
      return { values: {}, errors: toNestErrors(errors, resolving) };
    },
  });

  const { getValues } = fields;
  useEffect(() => {
    if (isKept) return () => memory.keep(dropsInput.current ? undefined : getValues());
  }, [isKept, memory, getValues]);

  function showRefusal(error: unknown): void {
    setFailure(null);
    if (!error) return;
    const { message, hint, field, reason } = explain(error);
    const name = fieldAt(field, labels) as hookForm.Path<Values> | undefined;
    if (name) fields.setError(name, { message: worded(message, name) }, { shouldFocus: true });
    else setFailure({ message: worded(message), hint: hint && worded(hint), reason });
  }

  async function send(input: z.output<Schema>, request: unknown, isFromFields: boolean): Promise<void> {
    if (isSending.current) return;
    isSending.current = true;
    setStatus("sending");
    setFailure(null);
    try {
      const result = await options.send(input, memory.retryKeyFor(request));
      memory.endAttempt();
      if (isFromFields) typedText.forget();
      if (isFromFields && afterwards === "clear") fields.reset(initial);
      dropsInput.current = isFromFields && afterwards !== "clear" && !options.keepsSent;
      await options.onSaved?.(result);
      if (afterwards === "leave") return;
      setStatus("saved");
    } catch (error) {
      showRefusal(error);
      setStatus("editing");
    }
    isSending.current = false;
  }

  /** The form is busy while its schema is fetched, so that nothing is typed which would not be sent. */
  async function checkAndSend(): Promise<void> {
    if (typeof schema === "function" && !imported.current) {
      setStatus("sending");
      await loadSchema().finally(() => setStatus("editing"));
    }
    await fields.handleSubmit(
      (input) => send(input, toInput(fields.getValues()), true),
      ({ elsewhere }) => setFailure(typeof elsewhere?.message === "string" ? { message: elsewhere.message } : null),
    )();
  }

  return {
    ...{ element, labels, fieldChecks, typedText, fields, failure, showRefusal },
    submit: () => void checkAndSend().catch(showRefusal),
    isBusy: status === "sending",
    isSaved: status === "saved",
    sendInstead: (input) => void send(input, input, false),
    // If this fails, sending tries again and shows the failure.
    onFocus: () => void loadSchema().catch(() => undefined),
    onChange() {
      dropsInput.current = false;
      setStatus((current) => (current === "saved" ? "editing" : current));
    },
  };
}
