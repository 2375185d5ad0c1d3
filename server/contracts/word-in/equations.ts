import { inScript } from "../blocks/letters";
import { child, childrenNamed, flagOf, valueOf, type XmlElement } from "./xml";

/** On one line, only brackets show how far a numerator or a root reaches. */
const grouped = (text: string): string => (/^(?:[\p{L}\p{N}.]*|\([^()]*\))$/u.test(text) ? text : `(${text})`);

/** Writes one of Word's equations on a line, with its tracked changes accepted. */
export function equationText(element: XmlElement | undefined): string {
  if (!element || element.name.endsWith("Pr") || element.name === "del" || element.name === "moveFrom") return "";
  const part = (name: string): string => equationText(child(element, `m:${name}`));
  const parts = (name: string): string[] => childrenNamed(element, `m:${name}`).map(equationText);
  const properties = child(element, `${element.name}Pr`);
  const sign = (name: string, usual: string): string => valueOf(properties, `m:${name}`) ?? usual;
  const scripts = (): string => inScript(part("sub"), "sub") + inScript(part("sup"), "super");
  switch (element.name) {
    case "m:t":
    case "t":
      return element.text;
    case "m:f":
      return `(${grouped(part("num"))}${sign("type", "bar") === "noBar" ? " over " : "/"}${grouped(part("den"))})`;
    case "m:sSub":
    case "m:sSup":
    case "m:sSubSup":
      return grouped(part("e")) + scripts();
    case "m:sPre":
      return scripts() + grouped(part("e"));
    case "m:rad":
      return `${flagOf(properties, "m:degHide") ? "" : inScript(part("deg"), "super")}√(${part("e")})`;
    case "m:d":
      return sign("begChr", "(") + parts("e").join(sign("sepChr", "|")) + sign("endChr", ")");
    case "m:nary":
      return `${sign("chr", "∫")}${scripts()} ${grouped(part("e"))}`;
    case "m:func":
      return `${part("fName")} ${grouped(part("e"))}`;
    case "m:limLow":
      return part("e") + inScript(part("lim"), "sub");
    case "m:limUpp":
      return part("e") + inScript(part("lim"), "super");
    case "m:acc":
      return grouped(part("e")) + sign("chr", "\u0302");
    case "m:bar":
      return `${grouped(part("e"))}\u0305`;
    case "m:m":
      return `[${parts("mr").join("; ")}]`;
    case "m:mr":
      return parts("e").join(", ");
    case "m:eqArr":
      return parts("e").join("; ");
    default:
      return element.children.map(equationText).join("");
  }
}
