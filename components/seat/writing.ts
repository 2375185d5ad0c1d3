import type { WrittenVersion } from "@/server/documents/document.types";
import type { SeatPage } from "@/server/seats/seat.types";

/** The ways to write a version: its words, and in a room with terms its values. */
export type Writing = "words" | "offer";

export interface WritingProps {
  page: SeatPage;
  onSaved: (written: WrittenVersion) => void;
  onCancel: () => void;
}
