import { useId, type ReactNode } from "react";
import { cn } from "./cn";

interface ControlProps {
  id: string;
  "aria-describedby": string | undefined;
  "aria-invalid": true | undefined;
}

interface FieldProps {
  label: string;
  optional?: boolean;
  hint?: ReactNode;
  error?: string;
  className?: string;
  /** Spread the argument on the control: `{(control) => <Input {...control} />}`. */
  children: (control: ControlProps) => ReactNode;
}

export function Field({ label, optional, hint, error, className, children }: FieldProps): ReactNode {
  const id = useId();
  const noteId = (error ?? hint) ? `${id}-note` : undefined;
  return (
    <div className={cn("flex min-w-0 flex-col gap-1.5", className)}>
      <div className="flex items-baseline gap-2">
        <label htmlFor={id} className="text-sm font-medium">
          {label}
        </label>
        {optional && <span className="text-muted text-xs">optional</span>}
      </div>
      {children({ id, "aria-describedby": noteId, "aria-invalid": error ? true : undefined })}
      {noteId && (
        <p id={noteId} role={error && "alert"} className={cn("text-xs", error ? "text-danger" : "text-muted")}>
          {error ?? hint}
        </p>
      )}
    </div>
  );
}
