import { fontOf, type Styles } from "./styles";
import { child, childrenNamed, flagOf, integerIn, valueOf, type XmlElement } from "./xml";

export const LEVELS = 9;
const LONGEST_PATTERN = 200;

export interface Level {
  format: string;
  /** Such as `%1.%2`, where `%1` is the number of the first level. */
  pattern: string;
  start: number;
  /** Only a paragraph of one of this many outermost levels makes it start afresh. */
  restartsAfter?: number;
  /** All numbers in the pattern are written in digits, so that Article IV has a Section 4.1. */
  isLegal?: boolean;
  isHidden?: boolean;
  font?: string;
  style?: string;
  paragraphProperties?: XmlElement;
}

export interface List {
  /** Lists that share a definition count together. */
  definition: object;
  levels: (Level | undefined)[];
  /** The levels that start afresh where this list first uses them. */
  restarts: Set<number>;
}

/** Word names a format that it added later by its first numbers. */
const CUSTOM_FORMATS: Record<string, string> = {
  α: "lowerGreek",
  Α: "upperGreek",
  а: "russianLower",
  А: "russianUpper",
};

function levelOf(element: XmlElement): Level {
  const { val: format = "decimal", format: sample = "" } = child(element, "numFmt")?.attributes ?? {};
  const look = child(element, "rPr");
  return {
    format: format === "custom" ? (CUSTOM_FORMATS[sample.charAt(0)] ?? sample) : format,
    pattern: valueOf(element, "lvlText")?.slice(0, LONGEST_PATTERN) ?? "",
    start: integerIn(valueOf(element, "start")) ?? 0,
    restartsAfter: integerIn(valueOf(element, "lvlRestart")),
    isLegal: flagOf(element, "isLgl"),
    isHidden: flagOf(look, "vanish"),
    font: fontOf(look),
    style: valueOf(element, "pStyle"),
    paragraphProperties: child(element, "pPr"),
  };
}

const byId = (elements: XmlElement[], attribute: string): Map<number | undefined, XmlElement> =>
  new Map(elements.map((element) => [integerIn(element.attributes[attribute]) ?? -1, element]));

/** The lists that numbering.xml defines. */
export class Lists {
  private readonly definitions: Map<number | undefined, XmlElement>;
  private readonly instances: Map<number | undefined, XmlElement>;
  private readonly resolved = new Map<number, List | undefined>();
  private readonly idsByName = new Map<string | undefined, number | undefined>();

  constructor(
    root: XmlElement | undefined,
    private readonly styles: Styles,
  ) {
    this.definitions = byId(childrenNamed(root, "abstractNum"), "abstractNumId");
    this.instances = byId(childrenNamed(root, "num"), "numId");
    for (const id of [...this.instances.keys()].reverse()) {
      this.idsByName.set(valueOf(this.definitionOf(id), "name")?.toLowerCase(), id);
    }
  }

  private definitionOf(id: number | undefined): XmlElement | undefined {
    return this.definitions.get(integerIn(valueOf(this.instances.get(id), "abstractNumId")));
  }

  /** A definition may only name a list style, whose own list then has the levels. */
  private linkedDefinitionOf(id: number): XmlElement | undefined {
    const definition = this.definitionOf(id);
    const style = this.styles.chainOf(valueOf(definition, "numStyleLink")).at(-1);
    return this.definitionOf(integerIn(valueOf(child(child(style, "pPr"), "numPr"), "numId"))) ?? definition;
  }

  private resolve(id: number): List | undefined {
    const definition = this.linkedDefinitionOf(id);
    if (!definition) return undefined;
    const defined = byId(childrenNamed(definition, "lvl"), "ilvl");
    const overrides = byId(childrenNamed(this.instances.get(id), "lvlOverride"), "ilvl");
    const restarts = new Set<number>();
    const levels = Array.from({ length: LEVELS }, (_, index) => {
      const element = child(overrides.get(index), "lvl") ?? defined.get(index);
      const start = integerIn(valueOf(overrides.get(index), "startOverride"));
      if (start !== undefined) restarts.add(index);
      return element && { ...levelOf(element), ...(start !== undefined && { start }) };
    });
    return { definition, levels, restarts };
  }

  /** The id 0 switches a style's numbering off. */
  withId(id: number | undefined): List | undefined {
    if (!id) return undefined;
    if (!this.resolved.has(id)) this.resolved.set(id, this.resolve(id));
    return this.resolved.get(id);
  }

  named(name: string): List | undefined {
    return this.withId(this.idsByName.get(name.toLowerCase()));
  }

  /** The list and level of a paragraph, and which of its layers of properties puts it there. */
  placeOf(properties: XmlElement | undefined): { list: List; level: number; layer: number } | undefined {
    const layers = this.styles.layersOf(properties).map((layer) => child(layer, "numPr"));
    const layer = layers.findLastIndex((each) => child(each, "numId"));
    const list = this.withId(integerIn(valueOf(layers[layer], "numId")));
    if (!list) return undefined;
    // A level that names a style as its own outranks the level which that style gives.
    const levelsByLayer = this.styles.chainOf(this.styles.styleOf(properties)).map(({ attributes }, index) => {
      const linked = list.levels.findIndex((each) => each?.style === attributes.styleId);
      return linked === -1 ? integerIn(valueOf(layers[index], "ilvl")) : linked;
    });
    const level =
      integerIn(valueOf(layers.at(-1), "ilvl")) ?? levelsByLayer.findLast((each) => each !== undefined) ?? 0;
    return list.levels[level] && { list, level, layer };
  }
}
