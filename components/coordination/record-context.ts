import { createContext, use } from "react";
import type { Content, Kind } from "@/server/coordination/body.types";
import type { CorrectionView, ProposalView } from "@/server/coordination/object.types";
import type { OverviewReply } from "@/server/coordination/reply.types";
import type { RoomRef } from "@/server/room/access/access";
import type { MessageView } from "@/server/room/log/message.types";

/** Whom this page proposes and disputes as. */
export type Author = { as: "guest" } | { as: "member"; name: string } | { as: "owner" };

/** What the form starts from. */
export interface FormStart {
  line?: MessageView;
  kind?: Kind | "dispute";
  content?: Content;
  revising?: ProposalView;
  recordId?: string;
}

export interface CoordinationRecord {
  roomRef: RoomRef;
  isSeated: boolean;
  /** Whether the room has a record, as far as is known. */
  exists: boolean;
  /** Its cursor fixes the moment that all other reads show. It is unset until the record has an event and is read. */
  overview: OverviewReply | undefined;
  error: unknown;
  /** The names of everyone who has been in the room. */
  names: string[];
  /** Every published correction, oldest first. */
  corrections: CorrectionView[];
  /** The cursor of this page's last write. */
  written: number;
  correctionsBySeq: ReadonlyMap<number, CorrectionView[]>;
  /** Null where the reader can only watch. */
  author: Author | null;
  openForm: (start: FormStart) => void;
  showLine: (seq: number) => void;
  onWritten: (cursor: number) => void;
}

export const RecordContext = createContext<CoordinationRecord | null>(null);

export function useRecord(): CoordinationRecord {
  const record = use(RecordContext);
  if (!record) throw new Error("useRecord needs a RecordProvider above it.");
  return record;
}
