import { useState, type ReactNode } from "react";
import { useDebounce } from "use-debounce";
import { z } from "zod";
import { Form } from "@/components/form/form";
import { NumberField } from "@/components/form/number-field";
import { useForm } from "@/components/form/use-form";
import { Button } from "@/components/ui/button";
import { Input, Select, type Option } from "@/components/ui/input";
import { OWNER_NAME } from "@/server/platform/names";
import type { RoomRef } from "@/server/room/access/access";
import { LIMITS } from "@/server/room/limits";
import type { RoomView } from "@/server/room/room.types";
import { SearchResults } from "./search-results";

interface SearchPanelProps {
  roomRef: RoomRef;
  room: RoomView;
  onJump: (seq: number) => void;
}

function GoToLine({ room, onJump }: Omit<SearchPanelProps, "roomRef">): ReactNode {
  const form = useForm({
    schema: z.object({ seq: z.int("must be a whole number") }),
    initial: { seq: null },
    send: ({ seq }) => Promise.resolve(seq),
    onSaved: onJump,
    asksBeforeLeaving: false,
  });
  return (
    <Form form={form}>
      <div className="flex items-start gap-1.5">
        <NumberField
          label="Line number"
          name="seq"
          min={1}
          max={room.latestSeq}
          placeholder="Line"
          className="h-8 px-2"
          fieldClassName="w-24 *:first:sr-only"
        />
        <Button type="submit" variant="secondary" size="sm">
          Go
        </Button>
      </div>
    </Form>
  );
}

/** The form that searches a transcript. The server searches, so lines that are not loaded are found too. */
export function SearchPanel({ roomRef, room, onJump }: SearchPanelProps): ReactNode {
  const [words, setWords] = useState("");
  const [from, setFrom] = useState("");
  const [to, setTo] = useState("");
  const [q] = useDebounce(words.trim(), 250);
  const [roomState] = useDebounce(`${room.latestSeq} ${room.coordinationCursor}`, 300, { maxWait: 2000 });
  const names = [...new Set(room.participants.map(({ displayName }) => displayName)), OWNER_NAME];
  const optionsFor = (prefix: string): Option<string>[] => [
    ["", `${prefix} anyone`],
    ...names.map((name): Option<string> => [name, `${prefix} ${name}`]),
  ];

  return (
    <div role="search" aria-label="Search this room" className="bg-sheet my-1 rounded-xl border p-2">
      <div className="flex flex-wrap gap-1.5">
        <Input
          autoFocus
          type="search"
          aria-label="Words"
          placeholder="Words, or a “phrase”"
          maxLength={LIMITS.searchCharacters}
          value={words}
          onChange={(event) => setWords(event.target.value)}
          className="h-8 w-auto grow-2 basis-36"
        />
        <GoToLine room={room} onJump={onJump} />
        <div className="flex min-w-0 grow basis-72 gap-1.5 *:min-w-0 *:flex-1">
          <Select aria-label="From" options={optionsFor("From")} value={from} onChange={setFrom} className="h-8" />
          <Select aria-label="To" options={optionsFor("To")} value={to} onChange={setTo} className="h-8" />
        </div>
      </div>
      {(q || from || to) && (
        <SearchResults
          roomRef={roomRef}
          roomState={roomState}
          filter={{ q: q || null, from: from || null, to: to || null }}
          onJump={onJump}
        />
      )}
    </div>
  );
}
