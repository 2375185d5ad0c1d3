import { text as readText } from "node:stream/consumers";
import { DomUtils, parseDocument } from "htmlparser2";
import { fromBufferPromise } from "yauzl";
import { zipOf } from "./word-files";

// What a lawyer's word processor does with a file, done without any of the code that is being tested.

export async function partsOf(bytes) {
  const [zip, parts] = [await fromBufferPromise(Buffer.from(bytes)), {}];
  for await (const entry of zip.eachEntry()) {
    if (!entry.fileName.endsWith("/")) parts[entry.fileName] = await readText(await zip.openReadStreamPromise(entry));
  }
  return parts;
}

/** `changes` has a function from XML to XML for each part, by its name. */
export async function editParts(bytes, changes) {
  const parts = await partsOf(bytes);
  for (const [name, change] of Object.entries(changes)) {
    const edited = change(parts[name]);
    if (edited === parts[name]) throw new Error(`The edit changed nothing in ${name}.`);
    parts[name] = edited;
  }
  return zipOf(parts);
}

/** Types over words, without tracking. */
export const retype = (bytes, old, typed) =>
  editParts(bytes, { "word/document.xml": (xml) => xml.replace(old, typed) });

const all = (name, node) => DomUtils.getElementsByTagName(name, node);
const child = (node, ...path) =>
  path.reduce((parent, name) => parent?.children.find((each) => each.name === name), node);
const treeOf = async (bytes, part = "document") =>
  parseDocument((await partsOf(bytes))[`word/${part}.xml`] ?? "", { xmlMode: true });

function wordsOf(node, dropped) {
  if (node.name === dropped || node.name === "w:pPr") return "";
  if (node.name === "w:t" || node.name === "w:delText") return DomUtils.textContent(node);
  return (
    { "w:br": "\n", "w:tab": "\t" }[node.name] ?? (node.children ?? []).map((each) => wordsOf(each, dropped)).join("")
  );
}

/** Each paragraph or row that has words, after all changes are accepted or rejected, with its style and emphasis. */
export async function reviewed(bytes, verdict = "accept") {
  const dropped = verdict === "accept" ? "w:del" : "w:ins";
  const paragraph = (node) => {
    const own = child(node, "w:pPr");
    const properties = (verdict === "reject" && child(own, "w:pPrChange", "w:pPr")) || own;
    const runs = all("w:r", node).filter((run) => run.parent.name !== dropped);
    const lookOf = (run) =>
      (verdict === "reject" && child(run, "w:rPr", "w:rPrChange", "w:rPr")) || child(run, "w:rPr");
    const having = (mark) => runs.map((run) => (child(lookOf(run), mark) ? wordsOf(run) : "")).join("");
    return {
      text: wordsOf(node, dropped),
      style: child(properties, "w:pStyle")?.attribs["w:val"],
      indent: child(properties, "w:ind")?.attribs["w:left"],
      isBullet: Boolean(child(properties, "w:numPr")),
      bold: having("w:b"),
      isGone: Boolean(child(own, "w:rPr", dropped)),
    };
  };
  return child(await treeOf(bytes), "w:document", "w:body").children.flatMap((node) => {
    if (node.name === "w:p")
      return [paragraph(node)].filter(({ text, isGone }) => text || (!isGone && paragraph(node).style));
    const rows = all("w:tr", node).filter((row) => !child(row, "w:trPr", dropped));
    return rows.map((row) => ({ cells: all("w:p", row).map(paragraph) }));
  });
}

/** The tracked words, as `Name +added` and `Name -removed`. */
export async function trackedIn(bytes) {
  return all((name) => name === "w:ins" || name === "w:del", await treeOf(bytes))
    .filter((node) => wordsOf(node).trim())
    .map((node) => `${node.attribs["w:author"]} ${node.name === "w:ins" ? "+" : "-"}${wordsOf(node).trim()}`);
}

export async function commentsIn(bytes) {
  const xml = (await partsOf(bytes))["word/document.xml"];
  return all("w:comment", await treeOf(bytes, "comments")).map((node) => {
    const id = node.attribs["w:id"];
    const range = xml.split(`<w:commentRangeStart w:id="${id}"/>`)[1]?.split(`<w:commentRangeEnd w:id="${id}"/>`)[0];
    return {
      author: node.attribs["w:author"],
      text: all("w:p", node)
        .map((each) => wordsOf(each))
        .join("\n"),
      on: wordsOf(parseDocument(range ?? "", { xmlMode: true }), "w:del"),
    };
  });
}

/** Adds a comment on the first `words` of the text, or a reply to the comment with the id `replyTo`. */
export function addComment(bytes, { id = 900, author, text, words, replyTo }) {
  const paraId = (number) => (0x100 + number).toString(16).toUpperCase().padStart(8, "0");
  const [start, end] = ["Start", "End"].map((side) => `<w:commentRange${side} w:id="${id}"/>`);
  const reference = `<w:r><w:commentReference w:id="${id}"/></w:r>`;
  const [close, open] = ["</w:t></w:r>", '<w:r><w:t xml:space="preserve">'];
  const comment = `<w:comment w:id="${id}" w:author="${author}"><w:p w14:paraId="${paraId(id)}"><w:r><w:t>${text}</w:t></w:r></w:p></w:comment>`;
  const reply = (xml) => {
    const parent = [...xml.matchAll(/w15:paraId="(\w+)"/g)][replyTo][1];
    return xml.replace(
      /<\/w15:commentsEx>/,
      `<w15:commentEx w15:paraId="${paraId(id)}" w15:paraIdParent="${parent}"/>$&`,
    );
  };
  return editParts(bytes, {
    "word/comments.xml": (xml) => xml.replace(/\/>$/, "></w:comments>").replace("</w:comments>", `${comment}$&`),
    "word/document.xml": (xml) =>
      words
        ? xml.replace(words, `${close}${start}${open}$&${close}${end}${reference}${open}`)
        : xml
            .replace(`<w:commentRangeStart w:id="${replyTo}"/>`, `$&${start}`)
            .replace(`<w:commentRangeEnd w:id="${replyTo}"/>`, `$&${end}${reference}`),
    ...(!words && { "word/commentsExtended.xml": reply }),
  });
}
