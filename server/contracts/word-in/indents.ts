import { POINTS_PER_COLUMN } from "../blocks/blocks.types";
import { lastSet } from "./styles";
import { child, type XmlElement } from "./xml";

/** Strict Open XML may name a unit. Without one, a length is in twentieths of a point. */
const POINTS_PER_UNIT: Record<string, number> = { pt: 1, in: 72, cm: 72 / 2.54, mm: 72 / 25.4, pc: 12, pi: 12 };

function pointsIn(length: string | undefined): number | undefined {
  if (length === undefined) return undefined;
  return (parseFloat(length) || 0) * (POINTS_PER_UNIT[length.slice(-2)] ?? 1 / 20);
}

/** Where a paragraph's number stands, or else its left edge, in columns. */
export function indentOf(layers: (XmlElement | undefined)[], hasLabel: boolean): number {
  const indents = layers.map((layer) => child(layer, "ind"));
  const left = lastSet(indents, ({ attributes }) => pointsIn(attributes.left ?? attributes.start)) ?? 0;
  const firstLine =
    lastSet(indents, ({ attributes: { hanging, firstLine } }) =>
      hanging === undefined ? pointsIn(firstLine) : -(pointsIn(hanging) ?? 0),
    ) ?? 0;
  return (left + (hasLabel ? firstLine : Math.min(0, firstLine))) / POINTS_PER_COLUMN;
}
