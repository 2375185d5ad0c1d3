import type { Block } from "../blocks/blocks.types";
import { formatNumber } from "../blocks/number-formats";
import type { Losses } from "../blocks/losses";
import type { Part } from "./word-package";
import { child, integerIn, isOn, valueOf, type XmlElement } from "./xml";

interface Series {
  part: Part | undefined;
  byId: Map<string | undefined, XmlElement>;
  format: string;
  next: number;
  /** By id, in the order of their references. A note with a mark of its own has no label. */
  labels: Map<string | undefined, string | undefined>;
}

type Kind = "footnote" | "endnote";

/** Numbers footnotes and endnotes as their references come, and lists them after the text. */
export class Notes {
  private readonly series: Record<Kind, Series>;

  /** `settings` are the elements that may say how notes are numbered, with the one that decides first. */
  constructor(parts: Record<Kind, Part | undefined>, settings: (XmlElement | undefined)[]) {
    const seriesOf = (kind: Kind, usualFormat: string): Series => {
      const setting = (name: string): string | undefined =>
        settings.map((each) => valueOf(child(each, `${kind}Pr`), name)).find(Boolean);
      return {
        part: parts[kind],
        byId: new Map(parts[kind]?.root.children.map((note) => [note.attributes.id, note])),
        format: setting("numFmt") ?? usualFormat,
        next: integerIn(setting("numStart")) ?? 1,
        labels: new Map(),
      };
    };
    this.series = { footnote: seriesOf("footnote", "decimal"), endnote: seriesOf("endnote", "lowerRoman") };
  }

  /** Gives the label that stands in the text. */
  refer({ name, attributes: { id, customMarkFollows = "0" } }: XmlElement): string {
    const { footnote, endnote } = this.series;
    const series = name === "footnoteReference" ? footnote : endnote;
    if (!series.labels.has(id)) {
      const mayClash = series === endnote && series.format === footnote.format;
      const label = (): string => `[^${mayClash ? "e" : ""}${formatNumber(series.next++, series.format)}]`;
      series.labels.set(id, isOn(customMarkFollows) ? undefined : label());
    }
    return series.labels.get(id) ?? "";
  }

  blocks(read: (note: XmlElement, part: Part) => Block[], losses: Losses): Block[] {
    const all: Block[][] = [];
    for (const { part, byId, labels } of Object.values(this.series)) {
      for (const [id, label] of labels) {
        const note = byId.get(id);
        if (!note) losses.note("missingNote");
        const blocks = note && part ? read(note, part) : [];
        const [first] = blocks;
        const labelled = { label: label && `${label}:`, indent: 0 };
        if (first?.kind === "paragraph" && !first.label) all.push([{ ...first, ...labelled }], blocks.slice(1));
        else if (note) all.push([{ kind: "paragraph", spans: [], ...labelled }], blocks);
      }
    }
    return all.length > 0 ? [{ kind: "rule" }, ...all.flat()] : [];
  }
}
