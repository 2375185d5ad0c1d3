import type { ComponentProps, KeyboardEvent, ReactNode } from "react";
import { FormProvider, type FieldValues } from "react-hook-form";
import { FailureWords } from "@/components/api/failure-notice";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { FormContext, type FormHandle, type FormState } from "./use-form";

export function FormFailure({ form: { failure } }: { form: FormState }): ReactNode {
  return failure && <FailureWords failure={failure} />;
}

interface FormProps<Values extends FieldValues, Input> extends ComponentProps<"form"> {
  form: FormHandle<Values, Input>;
  /** The submit button's label. Without one, the children must include that button and a `FormFailure`. */
  verb?: string;
  /** Shown beside the button once the form is saved. */
  saved?: string;
  wide?: boolean;
  incomplete?: boolean;
  /** Adds a Cancel button, for a form in a dialog. */
  onCancel?: () => void;
}

/** With an input method, as for Japanese, Enter picks a word. No keyboard shortcut may see that key press. */
function leaveToInputMethod(event: KeyboardEvent): void {
  // oxlint-disable-next-line typescript/no-deprecated -- Safari has ended the composition by now, and says only this.
  if (event.key === "Enter" && (event.nativeEvent.isComposing || event.keyCode === 229)) event.stopPropagation();
}

/** Renders a form. `useForm` makes its state, and each control in fields.tsx finds its value there by `name`. */
export function Form<Values extends FieldValues, Input>(props: FormProps<Values, Input>): ReactNode {
  const { form, verb, saved, wide, incomplete, onCancel, children, ...attributes } = props;
  const { element, fields, submit, onFocus, onChange, isBusy, isSaved } = form;
  return (
    <form
      {...attributes}
      ref={element}
      onFocus={onFocus}
      onChange={onChange}
      onKeyDownCapture={leaveToInputMethod}
      onSubmit={(event) => {
        event.preventDefault();
        if (!incomplete) submit();
      }}
    >
      <div className={cn("flex min-w-0 flex-col", verb ? "gap-4" : "gap-2")}>
        <FormContext value={form}>
          <FormProvider {...fields}>{children}</FormProvider>
        </FormContext>
        {verb && <FormFailure form={form} />}
        {verb && (
          <div className={cn("flex flex-wrap items-center gap-2", onCancel && "mt-6 justify-end")}>
            {onCancel && (
              <Button variant="secondary" onClick={onCancel}>
                Cancel
              </Button>
            )}
            <Button type="submit" busy={isBusy} disabled={incomplete} className={cn(wide && "mt-1 grow")}>
              {verb}
            </Button>
            {saved && (
              <p aria-live="polite" className="text-good ms-1 text-sm">
                {isSaved && saved}
              </p>
            )}
          </div>
        )}
      </div>
    </form>
  );
}
