import { writeMarkdown } from "../blocks/write-markdown";
import { Lists } from "./lists";
import { Losses } from "../blocks/losses";
import { Notes } from "./notes";
import type { Reading } from "./reading";
import { restoreStyles } from "./restore-styles";
import { plainTextOf, Story } from "./story";
import { Styles } from "./styles";
import { readComments } from "./word-comments";
import { WordPackage, type Part } from "./word-package";
import type { WordDocument } from "./word.types";
import { child, descendants, type XmlElement } from "./xml";

/** For words that stay out of the text, whose own losses and notes are therefore of no interest. */
function aside(reading: Reading): Reading {
  const notes = new Notes({ footnote: undefined, endnote: undefined }, []);
  return { ...reading, losses: new Losses(), notes, anchors: new Map() };
}

async function noteHeadersAndFooters(file: WordPackage, main: Part, reading: Reading): Promise<void> {
  const { losses } = reading;
  for (const kind of ["header", "footer"] as const) {
    const ids = descendants(main.root, `${kind}Reference`).map(({ attributes }) => attributes["r:id"] ?? "");
    for (const name of new Set(ids.map((id) => main.relationships.get(id)?.target ?? ""))) {
      const part = await file.readPart(name);
      if (!part) continue;
      const words = plainTextOf(new Story(aside(reading), part).read(part.root));
      const hasPicture = ["drawing", "pict", "object"].some((each) => descendants(part.root, each).length > 0);
      if (words || hasPicture) losses.note(kind, words);
      for (const { attributes } of descendants(part.root, "x:textpath"))
        if (attributes.string) losses.note("watermark", attributes.string);
    }
  }
}

function propertiesIn(part: Part | undefined): Record<string, string> {
  const all = part?.root.children ?? [];
  return Object.fromEntries(all.map(({ attributes, children }) => [attributes.name ?? "", children[0]?.text ?? ""]));
}

/** Turns a .docx into a document's Markdown, with tracked changes accepted. A file that cannot be read gets a `Refusal`. */
export async function readWord(bytes: Uint8Array): Promise<WordDocument> {
  const file = await WordPackage.open(bytes);
  const contents = await file.relationshipsOf();
  const main = (await file.readRelated(contents, "officeDocument")) ?? (await file.readPart("word/document.xml"));
  const body = child(main?.root, "body");
  if (!main || !body) throw file.refusalOfOtherZip();
  const related = (type: string): Promise<Part | undefined> => file.readRelated(main.relationships, type);

  const styles = new Styles((await related("styles"))?.root);
  const reading: Reading = {
    styles,
    lists: new Lists((await related("numbering"))?.root, styles),
    losses: new Losses(),
    notes: new Notes({ footnote: await related("footnotes"), endnote: await related("endnotes") }, [
      descendants(body, "sectPr")[0],
      (await related("settings"))?.root,
    ]),
    anchors: new Map(),
    tally: { spans: 0, characters: 0 },
  };
  restoreStyles(body, styles);
  const blocks = new Story(reading, main).read(body);
  const notes = reading.notes.blocks((note, part) => new Story(reading, part).read(note), reading.losses);
  const written = writeMarkdown([...blocks, ...notes]);
  await noteHeadersAndFooters(file, main, reading);

  const [comments, extended] = [await related("comments"), await related("commentsExtended")];
  const textOf = (comment: XmlElement): string =>
    plainTextOf(new Story(aside(reading), comments ?? main).read(comment));
  const unshown = [
    reading.losses.has("hidden") && "hidden text",
    child(comments?.root, "comment") !== undefined && "comments",
    reading.losses.has("deleted") && "the words that tracked changes removed",
  ];
  return {
    markdown: written.text,
    warnings: reading.losses.warnings(),
    unshown: unshown.filter((kind) => kind !== false),
    comments: readComments(
      { comments: comments?.root, extended: extended?.root, anchors: reading.anchors, textOf },
      written,
    ),
    properties: propertiesIn(await file.readRelated(contents, "custom-properties")),
  };
}
