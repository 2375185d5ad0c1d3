import type { ReactNode } from "react";
import { useController } from "react-hook-form";
import { RadioChoices } from "@/components/ui/choice";

const WORDING = {
  open: { label: "Anyone with a room’s link", about: "A link is enough to read, and to take part." },
  members: { label: "Members only", about: "A link opens nothing by itself. Outsiders are invited one at a time." },
};

export const accessWording = (membersOnly: boolean): { label: string; about: string } =>
  WORDING[membersOnly ? "members" : "open"];

/** A form's field `membersOnly`. */
export function AccessChoice(): ReactNode {
  const { field } = useController<{ membersOnly: boolean }>({ name: "membersOnly" });
  return (
    <fieldset className="flex flex-col gap-3">
      <legend className="mb-2 text-sm font-medium">Who gets into new rooms</legend>
      <RadioChoices
        name="membersOnly"
        choices={WORDING}
        value={field.value ? "members" : "open"}
        onChange={(chosen) => field.onChange(chosen === "members")}
      />
    </fieldset>
  );
}
