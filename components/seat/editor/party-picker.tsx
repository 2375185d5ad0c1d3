import type { ReactNode } from "react";
import { PartyName } from "@/components/room/party-name";
import { Choice } from "@/components/ui/choice";
import type { SeatPage } from "@/server/seats/seat.types";
import { areSameParties } from "./draft";

interface PartyPickerProps {
  page: SeatPage;
  /** The ids of the parties that the new version has unless the person chooses others. */
  kept: string[];
  chosen: string[] | undefined;
  onChange: (chosen: string[] | undefined) => void;
}

/** Who has to approve the new version. It shows only where there is a choice. */
export function PartyPicker({ page: { room, possibleParties }, kept, chosen, onChange }: PartyPickerProps): ReactNode {
  const ticked = chosen ?? kept;
  const choose = (ids: string[]): void => onChange(areSameParties(ids, kept) ? undefined : ids);
  const canAdd = possibleParties.some(({ id }) => !ticked.includes(id));
  const canDrop = possibleParties.length > 2 && possibleParties.some(({ required }) => !required);
  if (!canAdd && !canDrop && !chosen) return null;
  return (
    <fieldset className="flex min-w-0 flex-wrap gap-x-8 gap-y-2 wrap-anywhere">
      <legend className="mb-2 text-sm font-medium">Who has to approve</legend>
      {possibleParties.map((party) => {
        const { id, required } = party;
        const isChosen = ticked.includes(id);
        return (
          <Choice
            key={id}
            type="checkbox"
            label={<PartyName party={party} room={room} />}
            about={required && (isChosen ? "Cannot be left out." : "Has to be a party.")}
            checked={isChosen}
            disabled={required && isChosen}
            onChange={() => choose(isChosen ? ticked.filter((each) => each !== id) : [...ticked, id])}
          />
        );
      })}
    </fieldset>
  );
}
