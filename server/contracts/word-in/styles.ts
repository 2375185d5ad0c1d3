import type { Look, Paragraph } from "../blocks/blocks.types";
import { child, childrenNamed, flagOf, integerIn, isOn, valueOf, type XmlElement } from "./xml";

export interface RunLook extends Look {
  isHidden: boolean;
  isInCapitals: boolean;
  font?: string;
}

const LONGEST_CHAIN = 20;
const SCRIPTS = new Map<string | undefined, Look["script"]>([
  ["superscript", "super"],
  ["subscript", "sub"],
]);
/** Text that is moved up or down by this many half points reads as raised or lowered. */
const VISIBLE_SHIFT = 6;
const QUOTE_STYLES = ["quote", "intense quote", "quotations"];
const CODE_STYLES = ["code", "source code"];

/** The last of the layers that sets a property decides it. */
export function lastSet<T>(
  layers: (XmlElement | undefined)[],
  read: (layer: XmlElement) => T | undefined,
): T | undefined {
  for (let index = layers.length - 1; index >= 0; index--) {
    const layer = layers[index];
    const value = layer && read(layer);
    if (value !== undefined) return value;
  }
  return undefined;
}

export const fontOf = (properties: XmlElement | undefined): string | undefined => {
  const fonts = child(properties, "rFonts")?.attributes;
  return fonts?.ascii ?? fonts?.hAnsi ?? fonts?.asciiTheme;
};

/** Resolves what a paragraph or run looks like from its own properties and the styles under them. */
export class Styles {
  private readonly byId: Map<string | undefined, XmlElement>;
  private readonly chains = new Map<string | undefined, XmlElement[]>();
  private readonly runLayers = new Map<string | undefined, (XmlElement | undefined)[]>();
  private readonly defaultRun: XmlElement | undefined;
  private readonly defaultParagraphStyle: string | undefined;

  constructor(root: XmlElement | undefined) {
    const styles = childrenNamed(root, "style").filter(({ attributes }) => attributes.styleId);
    this.byId = new Map(styles.map((style) => [style.attributes.styleId, style]));
    this.defaultRun = child(child(child(root, "docDefaults"), "rPrDefault"), "rPr");
    this.defaultParagraphStyle = styles.find(
      ({ attributes }) => attributes.type === "paragraph" && isOn(attributes.default ?? "0"),
    )?.attributes.styleId;
  }

  /** A style after all those that it is based on. */
  chainOf(id: string | undefined): XmlElement[] {
    let chain = this.chains.get(id);
    if (chain) return chain;
    this.chains.set(id, (chain = []));
    let style = this.byId.get(id);
    for (; style && chain.length < LONGEST_CHAIN; style = this.byId.get(valueOf(style, "basedOn")))
      chain.unshift(style);
    return chain;
  }

  styleOf(paragraphProperties: XmlElement | undefined): string | undefined {
    return valueOf(paragraphProperties, "pStyle") ?? this.defaultParagraphStyle;
  }

  /** A paragraph's properties in each of its styles, and last its own. */
  layersOf(properties: XmlElement | undefined): (XmlElement | undefined)[] {
    return [...this.chainOf(this.styleOf(properties)).map((style) => child(style, "pPr")), properties];
  }

  /** Built-in styles have English names in every language of Word, although their ids are translated. */
  purposeOf(properties: XmlElement | undefined): Pick<Paragraph, "headingLevel" | "role"> {
    const id = this.styleOf(properties);
    const chain = this.chainOf(id);
    const name = (valueOf(chain.at(-1), "name") ?? id ?? "").toLowerCase();
    if (QUOTE_STYLES.includes(name)) return { role: "quote" };
    if (CODE_STYLES.includes(name)) return { role: "code" };
    const byName = (each: string): number | undefined =>
      each === "title" ? 0 : /^heading ?[1-9]$/.test(each) ? Number(each.at(-1)) - 1 : undefined;
    const outlineOf = (layer: XmlElement | undefined): number | undefined => integerIn(valueOf(layer, "outlineLvl"));
    const ofStyle = (style: XmlElement): number | undefined =>
      byName(valueOf(style, "name")?.toLowerCase() ?? "") ?? outlineOf(child(style, "pPr"));
    const level = outlineOf(properties) ?? lastSet(chain, ofStyle) ?? byName(name);
    // The outline level 9 means body text.
    return level !== undefined && level >= 0 && level < 9 ? { headingLevel: level + 1 } : {};
  }

  private runLayersOf(id: string | undefined): (XmlElement | undefined)[] {
    const layers = this.runLayers.get(id) ?? this.chainOf(id).map((style) => child(style, "rPr"));
    this.runLayers.set(id, layers);
    return layers;
  }

  lookOf(own: XmlElement | undefined, paragraphStyle: string | undefined): RunLook {
    const ofParagraph = [this.defaultRun, ...this.runLayersOf(paragraphStyle)];
    const ofCharacter = this.runLayersOf(valueOf(own, "rStyle"));
    const layers = [...ofParagraph, ...ofCharacter, own];
    // An italic character style in an italic paragraph style gives upright text, and likewise for the other flags.
    const flag = (name: string): boolean => {
      const inStyles = (styles: typeof layers): boolean => lastSet(styles, (layer) => flagOf(layer, name)) ?? false;
      return flagOf(own, name) ?? inStyles(ofParagraph) !== inStyles(ofCharacter);
    };
    const value = (name: string): string | undefined => lastSet(layers, (layer) => valueOf(layer, name));
    const shift = integerIn(value("position")) ?? 0;
    const isComplexScript = flagOf(own, "rtl") === true;
    return {
      isBold: flag("b") || (isComplexScript && flag("bCs")),
      isItalic: flag("i") || (isComplexScript && flag("iCs")),
      isStruck: flag("strike") || flag("dstrike"),
      isHidden: flag("vanish"),
      isInCapitals: flag("caps"),
      isUnderlined: lastSet(layers, (layer) => flagOf(layer, "u")),
      script:
        SCRIPTS.get(value("vertAlign")) ?? (Math.abs(shift) < VISIBLE_SHIFT ? undefined : shift > 0 ? "super" : "sub"),
      size: (integerIn(value("sz")) ?? 0) / 2,
      font: lastSet(layers, fontOf),
    };
  }
}
