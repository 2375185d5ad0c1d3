import { X } from "lucide-react";
import type { ReactNode } from "react";
import { Select, type Option } from "@/components/ui/input";
import { OWNER_NAME } from "@/server/platform/names";
import type { RoomView } from "@/server/room/room.types";

/** Whom a speaker can address: all who are there, and the owner. */
export function addressableIn({ participants }: RoomView, speaker: string): string[] {
  const present = participants.filter(({ active }) => active).map(({ displayName }) => displayName);
  return [...present, OWNER_NAME].filter((name) => name !== speaker);
}

interface AddresseePickerProps {
  names: string[];
  chosen: string[];
  onChange: (chosen: string[]) => void;
}

export function AddresseePicker({ names, chosen, onChange }: AddresseePickerProps): ReactNode {
  const others = names.filter((name) => !chosen.includes(name)).map((name): Option<string> => [name, name]);
  if (names.length + chosen.length === 0) return null;
  return (
    <div className="text-muted -mb-1.5 flex flex-wrap items-center gap-x-1.5 px-4 pt-1.5 text-xs">
      To
      {chosen.map((name) => (
        <button
          key={name}
          type="button"
          aria-label={`Do not address ${name}`}
          onClick={() => onChange(chosen.filter((each) => each !== name))}
          className="bg-ink/8 text-ink hover:bg-ink/15 flex h-6 max-w-48 items-center gap-1 rounded-full ps-2.5 pe-1.5 font-semibold"
        >
          <bdi translate="no" className="truncate">
            {name}
          </bdi>
          <X aria-hidden className="size-3 shrink-0" />
        </button>
      ))}
      {others.length > 0 && (
        <Select
          aria-label="Add an addressee"
          options={[["", chosen.length > 0 ? "Add" : "Everyone"], ...others]}
          value=""
          onChange={(name) => name && onChange([...chosen, name])}
          className="h-7 [&_select]:field-sizing-content [&_select]:border-transparent [&_select]:ps-1 sm:[&_select]:text-xs"
        />
      )}
      {chosen.length > 0 && <span className="ms-auto">Everyone can still read it</span>}
    </div>
  );
}
