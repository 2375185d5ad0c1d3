import { pointsIn, POINTS_PER_COLUMN } from "../blocks/lengths";
import { lastSet } from "./styles";
import { child, type XmlElement } from "./xml";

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
