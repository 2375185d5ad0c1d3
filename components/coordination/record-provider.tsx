import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useMemo, useState, type ReactNode } from "react";
import { useDebounce } from "use-debounce";
import { useTRPCClient } from "@/components/api/trpc";
import { lineAnchor } from "@/components/transcript/line-address";
import type { CorrectionView } from "@/server/coordination/object.types";
import type { RoomRef } from "@/server/room/access/access";
import { rulesOf } from "@/server/room/admission";
import type { RoomView } from "@/server/room/room.types";
import { RecordDialog } from "./forms/record-dialog";
import { RecordContext, type Author, type CoordinationRecord, type FormStart } from "./record-context";
import { readPages } from "./use-record-reads";

interface RecordProviderProps {
  roomRef: RoomRef;
  room: RoomView;
  author: Author | null;
  /** Brings the transcript into view, before a citation jumps to its line. */
  onShowTranscript: () => void;
  children: ReactNode;
}

const KEPT_AS_READ = { placeholderData: keepPreviousData, gcTime: 0 };

function useCorrections(roomRef: RoomRef, count: number): Pick<CoordinationRecord, "corrections" | "correctionsBySeq"> {
  const { coordination: api } = useTRPCClient();
  const { data } = useQuery({
    ...KEPT_AS_READ,
    queryKey: ["corrections", roomRef, count],
    enabled: count > 0,
    queryFn: () => readPages(Infinity, (page) => api.corrections.query({ ...roomRef, ...page })),
  });
  return useMemo(() => {
    const corrections = data?.flatMap((page) => page.corrections) ?? [];
    const bySeq = new Map<number, CorrectionView[]>();
    for (const correction of corrections) {
      const seq = correction.target_sequence;
      if (seq) bySeq.set(seq, [...(bySeq.get(seq) ?? []), correction]);
    }
    return { corrections, correctionsBySeq: bySeq };
  }, [data]);
}

/** Keeps a room's coordination record current for the panel, the transcript and the forms. */
export function RecordProvider({ roomRef, room, author, onShowTranscript, children }: RecordProviderProps): ReactNode {
  const { coordination: api } = useTRPCClient();
  const [start, openForm] = useState<FormStart | null>(null);
  const [written, onWritten] = useState(0);
  // A burst of events is read as one.
  const [roomCursor] = useDebounce(room.coordinationCursor ?? 0, 150, { leading: true, maxWait: 1000 });
  const cursor = Math.max(roomCursor, written);

  const { data: overview, error } = useQuery({
    ...KEPT_AS_READ,
    queryKey: ["coordination", roomRef, cursor],
    enabled: cursor > 0,
    queryFn: () => api.overview.query(roomRef),
  });
  const corrected = useCorrections(roomRef, overview?.correction_count ?? 0);

  function showLine(seq: number): void {
    onShowTranscript();
    history.replaceState(null, "", `#${lineAnchor(seq)}`);
    // The event is sent by hand, so that a second jump to the same line scrolls too.
    dispatchEvent(new HashChangeEvent("hashchange"));
  }

  const names = [...new Set(room.participants.map(({ displayName }) => displayName))];
  const facts = { roomRef, author, isSeated: rulesOf(room).hasSeats, exists: cursor > 0 && !overview?.empty };
  return (
    <RecordContext value={{ ...facts, ...corrected, overview, error, names, written, openForm, showLine, onWritten }}>
      {children}
      <RecordDialog start={start} onClose={() => openForm(null)} />
    </RecordContext>
  );
}
