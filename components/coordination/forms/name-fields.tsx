import { Check, Plus } from "lucide-react";
import { useId, type ReactNode } from "react";
import { useFormContext, useWatch } from "react-hook-form";
import { LinesField, TextField } from "@/components/form/fields";
import { Button } from "@/components/ui/button";
import { useRecord } from "../record-context";

/** Suggests the room's names, and takes any other. */
export function NameField({ label, name }: { label: string; name: string }): ReactNode {
  const list = useId();
  return (
    <>
      <TextField label={label} name={name} list={list} autoComplete="off" />
      <datalist id={list}>
        {useRecord().names.map((each) => (
          <option key={each} value={each} />
        ))}
      </datalist>
    </>
  );
}

export function ApproversField({ name }: { name: string }): ReactNode {
  const { names } = useRecord();
  const { setValue } = useFormContext();
  const chosen = (useWatch({ name }) as string[] | undefined) ?? [];
  const strangers = chosen.filter((each) => !names.includes(each)).map((each) => `“${each}”`);
  const hint =
    strangers.length > 0
      ? `Nobody here signs exactly as ${strangers.join(" or ")} yet. Each must approve in a message under that name.`
      : "One on each line. Each must approve in a message.";
  return (
    <div className="flex flex-col gap-2">
      <LinesField label="Approvers" name={name} hint={hint} />
      <div
        role="group"
        aria-label="Names in the room"
        className="flex max-h-28 flex-wrap gap-1.5 overflow-y-auto p-0.5"
      >
        {names.map((each) => {
          const isChosen = chosen.includes(each);
          const others = chosen.filter((other) => other !== each);
          return (
            <Button
              key={each}
              size="sm"
              variant="secondary"
              aria-pressed={isChosen}
              onClick={() => setValue(name, isChosen ? others : [...others, each], { shouldValidate: !isChosen })}
              className="max-w-full"
            >
              {isChosen ? <Check aria-hidden /> : <Plus aria-hidden />}
              <bdi translate="no" className="truncate">
                {each}
              </bdi>
            </Button>
          );
        })}
      </div>
    </div>
  );
}
