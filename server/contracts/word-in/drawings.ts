import type { Losses } from "../blocks/losses";
import { descendants, type XmlElement } from "./xml";

/** Notes a picture, shape or embedded object as left out, and returns the text boxes in it. */
export function noteDrawing(drawing: XmlElement, losses: Losses): XmlElement[] {
  const attributesOf = (name: string): Record<string, string> => descendants(drawing, name)[0]?.attributes ?? {};
  const has = (name: string): boolean => descendants(drawing, name).length > 0;
  const boxes = descendants(drawing, "txbxContent");
  const { string: decorativeText } = attributesOf("x:textpath");
  const isRule = attributesOf("x:rect").hr === "t";

  if (drawing.name === "object") losses.note("object", attributesOf("x:OLEObject").ProgID);
  else if (has("x:textpath") && boxes.length === 0)
    losses.note("watermark", decorativeText ?? descendants(drawing, "x:textpath").at(-1)?.attributes.string);
  else if (!isRule && (boxes.length === 0 || has("x:blip") || has("x:imagedata"))) {
    const words = descendants(drawing, "x:t").map(({ text }) => text);
    losses.note("picture", [attributesOf("x:docPr").descr ?? attributesOf("x:shape").alt, ...words].join(" "));
  }
  return boxes;
}
