import type { VersionSummary } from "@/server/documents/document.types";
import type { RoomView } from "@/server/room/room.types";
import type { Value, Values } from "@/server/room/terms/terms";

export type TermView = NonNullable<RoomView["terms"]>[number];

export type Offer = Pick<VersionSummary, "version" | "agreed"> & { values: Values };

/** A party that has made offers. Its `place` picks its shape in the chart, so that colour is not the only cue. */
export interface Bidder {
  id: string;
  name: string;
  color: string;
  place: number;
  offers: Offer[];
}

const NO_SEAT_COLOR = "#78716c";

export function biddersOf({ participants }: RoomView, versions: VersionSummary[]): Bidder[] {
  const offers = versions.flatMap(({ values, authorId, ...rest }) =>
    values && authorId ? { ...rest, values, authorId } : [],
  );
  const authors = new Map(offers.map(({ authorId, author }) => [authorId, author]));
  return [...authors].map(([id, name], place) => ({
    id,
    name,
    color: participants.find(({ participantId }) => participantId === id)?.color ?? NO_SEAT_COLOR,
    place,
    offers: offers.filter(({ authorId }) => authorId === id),
  }));
}

/** Writes a value as the document does: every digit, no exponent, and no comma that could pass for a decimal point. */
export function formatValue(value: Value | undefined, term?: TermView): string {
  if (typeof value !== "number") return value ?? "";
  const figure = value.toLocaleString("en", { maximumFractionDigits: 20, useGrouping: false });
  return term && "unit" in term && term.unit ? `${figure} ${term.unit}` : figure;
}
