import { useId, type ComponentProps, type ReactNode } from "react";
import { cn } from "./cn";

type SwitchProps = Omit<ComponentProps<"input">, "type"> & { label: string; hint?: ReactNode };

/** A checkbox underneath, so it takes `name`, `checked` and `onChange` as one does. */
export function Switch({ label, hint, className, ...props }: SwitchProps): ReactNode {
  const id = useId();
  return (
    <div className={cn("flex items-start justify-between gap-4", className)}>
      <div className="min-w-0">
        <label htmlFor={id} className="block text-sm font-medium">
          {label}
        </label>
        {hint && (
          <p id={`${id}-hint`} className="text-muted mt-0.5 text-xs">
            {hint}
          </p>
        )}
      </div>
      <span className="relative flex shrink-0 has-disabled:opacity-50">
        <input
          id={id}
          type="checkbox"
          // oxlint-disable-next-line jsx-a11y/role-has-required-aria-props -- A checkbox tells its own state.
          role="switch"
          aria-describedby={hint ? `${id}-hint` : undefined}
          className="peer border-edge bg-well checked:border-accent checked:bg-accent h-6 w-10 appearance-none rounded-full border transition-colors enabled:cursor-pointer"
          {...props}
        />
        <span className="bg-edge peer-checked:bg-on-accent pointer-events-none absolute top-1 left-1 size-4 rounded-full transition peer-checked:translate-x-4" />
      </span>
    </div>
  );
}
