import type { ComponentProps, ReactNode } from "react";

interface ChoiceProps extends Omit<ComponentProps<"input">, "about"> {
  type: "checkbox" | "radio";
  label: ReactNode;
  about?: ReactNode;
}

/** A checkbox or a radio button, with what it means under its label. */
export function Choice({ label, about, ...props }: ChoiceProps): ReactNode {
  return (
    <label className="flex items-start gap-2.5 text-sm has-enabled:cursor-pointer">
      <input className="accent-accent mt-0.5 size-4 shrink-0" {...props} />
      <span className="min-w-0">
        <span className="font-medium">{label}</span> <span className="text-muted block text-xs">{about}</span>
      </span>
    </label>
  );
}

interface RadioChoicesProps<Value extends string> {
  name: string;
  choices: Record<Value, Pick<ChoiceProps, "label" | "about">>;
  value: Value;
  onChange: (value: Value) => void;
}

export function RadioChoices<Value extends string>(props: RadioChoicesProps<Value>): ReactNode {
  const { name, choices, value, onChange } = props;
  return (Object.keys(choices) as Value[]).map((each) => (
    <Choice
      key={each}
      type="radio"
      name={name}
      value={each}
      checked={each === value}
      onChange={() => onChange(each)}
      {...choices[each]}
    />
  ));
}
