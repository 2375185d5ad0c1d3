import { useId, type ReactNode } from "react";
import { directionOf } from "@/server/platform/markdown/direction";
import { VisibleText } from "@/components/markdown/visible-text";
import { Choice } from "@/components/ui/choice";
import type { Conflict, Settlement } from "./merge";

function Wording({ lines }: { lines: string[] }): ReactNode {
  const text = lines.join("\n");
  if (text.trim() === "") return "Nothing stands here.";
  return (
    <span
      dir={directionOf(text)}
      translate="no"
      className="text-ink block font-serif text-base/snug wrap-anywhere whitespace-pre-wrap"
    >
      <VisibleText text={text} />
    </span>
  );
}

interface ConflictChoiceProps {
  title: string;
  conflict: Conflict;
  /** The last line with words before the conflict. It helps the person tell two equal clauses apart. */
  follows: string | undefined;
  settlement: Settlement | undefined;
  onSettle: (settlement: Settlement) => void;
}

/** Both wordings of one conflict, for the person to choose between. */
export function ConflictChoice({ title, conflict, follows, settlement, onSettle }: ConflictChoiceProps): ReactNode {
  const name = useId();
  const choice = (value: Settlement, label: string, about: ReactNode): ReactNode => (
    <Choice type="radio" {...{ name, label, about }} checked={settlement === value} onChange={() => onSettle(value)} />
  );
  return (
    <fieldset className="bg-well/60 flex w-full min-w-0 flex-col gap-2.5 rounded-md p-3">
      <legend className="float-start font-semibold">{title}</legend>
      {follows && (
        <p className="text-muted -mt-2 truncate text-xs">
          After{" "}
          <q dir={directionOf(follows)} translate="no">
            <VisibleText text={follows} />
          </q>
        </p>
      )}
      {choice("mine", "Mine", <Wording lines={conflict.mine} />)}
      {choice("theirs", "Theirs", <Wording lines={conflict.theirs} />)}
      {choice("both", "Both", "Theirs, and then mine.")}
    </fieldset>
  );
}
