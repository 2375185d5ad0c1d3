import type { WrittenVersion } from "@/server/documents/document.types";
import type { SeatState } from "@/server/seats/seat.types";

/** The ways to write a version: its words, and in a room with terms its values. */
export type Writing = "words" | "offer";

export interface WritingProps {
  page: SeatState;
  onSaved: (written: WrittenVersion) => void;
  onCancel: () => void;
}
