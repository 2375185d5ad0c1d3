import { isUtf8 } from "node:buffer";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { Parser } from "htmlparser2";
import { damaged, MAX_DEPTH, MAX_ELEMENTS, tooComplex } from "./limits";

/**
 * Word's own elements have no prefix here. Those of equations have `m:`, and all others have `x:`, whichever prefixes
 * the file chose. An attribute has none, except that a relationship's id is `r:id`.
 */
export interface XmlElement {
  name: string;
  attributes: Record<string, string>;
  children: XmlElement[];
  text: string;
}

type Scope = Map<string, string>;

/** Each pattern matches both the usual address of a namespace and that of Strict Open XML. */
function prefixFor(address: string): string {
  if (/\/wordprocessingml\/(?:2006\/)?main$/.test(address)) return "";
  if (/\/officeDocument\/(?:2006\/)?math$/.test(address)) return "m:";
  return /\/officeDocument\/(?:2006\/)?relationships$/.test(address) ? "r:" : "x:";
}

function decode(bytes: Buffer): string {
  const text = legacyHookDecode(bytes);
  if (text.includes("\uFFFD") && !isUtf8(bytes)) throw damaged("its text is in an encoding other than UTF-8 or UTF-16");
  return text;
}

/** Word offers some content twice, for newer and for older readers. The first that can be read here is taken. */
function chosenOf({ children }: XmlElement): XmlElement[] {
  const isReadable = ({ name, attributes }: XmlElement): boolean =>
    name === "x:Fallback" || /^(?:wp[sgc]|w14|w15)\b/.test(attributes.Requires ?? "");
  return (children.find(isReadable) ?? children[0])?.children ?? [];
}

/** Parses one part. `tally` counts the elements of the whole file. */
export function parseXml(bytes: Buffer, tally: { elements: number }): XmlElement {
  const top: XmlElement = { name: "", attributes: {}, children: [], text: "" };
  const open = [top];
  const scopes: Scope[] = [];
  const prefixOf = (name: string, colon: number): string | undefined => {
    const prefix = colon === -1 ? "" : name.slice(0, colon);
    return scopes.findLast((scope) => scope.has(prefix))?.get(prefix);
  };
  const declaring = new Set<XmlElement>();
  let isAtEnd = false;

  const parser = new Parser(
    {
      onopentag(name, written) {
        if (open.length > MAX_DEPTH) throw tooComplex(`nests its parts more than ${MAX_DEPTH} deep`);
        if (++tally.elements > MAX_ELEMENTS) throw tooComplex(`has more than ${MAX_ELEMENTS} XML elements`);
        const element: XmlElement = { name, attributes: {}, children: [], text: "" };
        const names = Object.keys(written);
        const declared = names.filter((each) => each.startsWith("xmlns"));
        if (declared.length > 0) {
          scopes.push(new Map(declared.map((each) => [each.slice("xmlns:".length), prefixFor(written[each] ?? "")])));
          declaring.add(element);
        }
        for (const each of names) {
          const colon = each.indexOf(":");
          const isRelationship = each.endsWith(":id") && prefixOf(each, colon) === "r:";
          element.attributes[isRelationship ? "r:id" : each.slice(colon + 1)] = written[each] ?? "";
        }
        const colon = name.indexOf(":");
        element.name = (prefixOf(name, colon) ?? "x:") + name.slice(colon + 1);
        open.push(element);
      },
      ontext(text) {
        const element = open.at(-1) ?? top;
        if (element.children.length === 0) element.text += text;
      },
      onclosetag() {
        if (isAtEnd) throw damaged("its text is cut off");
        const element = open.pop() ?? top;
        if (declaring.delete(element)) scopes.pop();
        const siblings = (open.at(-1) ?? top).children;
        for (const each of element.name === "x:AlternateContent" ? chosenOf(element) : [element]) siblings.push(each);
      },
      onprocessinginstruction(name) {
        if (name.startsWith("!")) throw damaged("it declares XML entities or a document type, which Word never does");
      },
    },
    { xmlMode: true },
  );
  parser.write(decode(bytes));
  isAtEnd = true;
  parser.end();
  if (!top.children[0]) throw damaged("one of its parts is not XML");
  return top.children[0];
}

export const child = (element: XmlElement | undefined, name: string): XmlElement | undefined =>
  element?.children.find((each) => each.name === name);

export const childrenNamed = (element: XmlElement | undefined, name: string): XmlElement[] =>
  element?.children.filter((each) => each.name === name) ?? [];

/** The outermost elements of this name, at any depth. */
export function descendants(element: XmlElement | undefined, name: string, found: XmlElement[] = []): XmlElement[] {
  for (const each of element?.children ?? []) {
    if (each.name === name) found.push(each);
    else descendants(each, name, found);
  }
  return found;
}

/** Word gives most properties as `<w:name w:val="…"/>`. */
export const valueOf = (element: XmlElement | undefined, name: string): string | undefined =>
  child(element, name)?.attributes.val;

export function integerIn(text: string | undefined): number | undefined {
  return text !== undefined && /^\s*-?\d{1,9}\s*$/.test(text) ? Number(text) : undefined;
}

export const isOn = (value: string | undefined): boolean => !["0", "false", "off", "none"].includes(value ?? "");

/** Undefined where the property is not set, so that a style may decide. */
export function flagOf(element: XmlElement | undefined, name: string): boolean | undefined {
  const flag = child(element, name);
  return flag && isOn(flag.attributes.val);
}
