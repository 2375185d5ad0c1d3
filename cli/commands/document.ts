import { writeFile } from "node:fs/promises";
import { Option, type Command } from "commander";
import type { DocumentView } from "../../server/documents/document.types";
import { callServer } from "../call-server";
import { describeVersion } from "../describe-version";
import { keptUntilLine, partyCall, type PartyOptions } from "../kept-copy";
import { asNumber, nameOption, namePasswordOption, roomCommand } from "../options";
import { Place, sha256OfText } from "../place";
import { addressOf } from "../room-address";
import { exactBlock, print } from "../terminal";
import { addCertificateCommand } from "./certificate";
import { addCommentCommands } from "./comments";
import { addCopyCommand } from "./copy";
import { addPdfCommand } from "./pdf";
import { addSigningCommands } from "./sign-document";
import { addWordCommand } from "./word";

interface ShowOptions extends PartyOptions {
  version?: number;
  diffFrom?: number;
  template?: boolean;
  outline?: boolean;
  clause?: string;
  output?: string;
}

const MORE_HELP = `
To agree:
  parlour document write ROOM --as NAME draft.md
  parlour document ROOM --as NAME
  parlour document edit ROOM --as NAME --old "on Friday" --new "on Monday"
  parlour document approve ROOM --as NAME
  parlour document pdf ROOM --as NAME

To review:
  parlour document comment ROOM --as NAME --quote "30 days" --replacement "45 days" "We pay monthly."
  parlour document comments ROOM
  parlour document accept ROOM --as NAME ID ID

write, edit, comment, accept and approve act on the version that NAME last saw or wrote.
In a room with terms, write {{key}} in the text, and give --values '{"key":450}'.`;

const outlineText = (outline: NonNullable<DocumentView["outline"]>): string =>
  outline
    .map(({ name, number, heading, level }) => `${"  ".repeat(level - 1)}${name}${number ? ` ${heading}` : ""}\n`)
    .join("");

async function show(address: string, options: ShowOptions): Promise<void> {
  const { as: name, version = "", diffFrom, outline = "", clause = "", output } = options;
  const room = addressOf(address);
  const place = name ? new Place(room, name) : undefined;
  const part = `outline=${outline}&clause=${encodeURIComponent(clause)}`;
  const url = `${room.api}/document?version=${version}&diffFrom=${diffFrom ?? ""}&${part}`;
  const view = await callServer<DocumentView>(url, partyCall(room, options));
  const text = view.outline ? outlineText(view.outline) : view.text;
  const words = view.diff ?? (options.template ? view.template : undefined) ?? text ?? "";
  if (output) await writeFile(output, words);
  // A diff counts as reading the version only if this name has seen the version that it starts from.
  const isSeen = !diffFrom || [diffFrom, view.version].includes(place?.kept.seenVersion ?? 0);
  await print(options, view, [
    !output && exactBlock(words),
    ...describeVersion(view),
    view.agreed && `Save the agreement with: parlour document pdf ROOM --as NAME --version ${view.version}`,
    keptUntilLine(view.keptUntil),
    !!place &&
      !isSeen &&
      `Version ${diffFrom} is not the one that you last saw, so this does not count as reading ${view.version}.`,
  ]);
  // An outline or a clause is enough to comment on, but not to approve.
  if (outline || clause) return place?.keep({ quotedVersion: view.version });
  const sha256 = view.text === undefined ? view.sha256 : sha256OfText(view.text);
  if (isSeen) place?.keep({ seenVersion: view.version, seenText: { version: view.version, sha256 } });
}

export function addDocumentCommands(program: Command): void {
  const document = program
    .command("document")
    .description("read, write and approve the room's document")
    .addHelpText("after", MORE_HELP);

  roomCommand(document, "show", "print a version, with who has approved it (the default)", { isDefault: true })
    .addOption(nameOption())
    .addOption(namePasswordOption())
    .option("--version <number>", "default: the current one", asNumber)
    .option("--diff-from <number>", "print what has changed since that version", asNumber)
    .addOption(new Option("--template", "in a room with terms, leave {{key}} unfilled").conflicts("diffFrom"))
    .option("--outline", "print only the list of its clauses")
    .option("--clause <name>", "print only one clause, by its number or heading")
    .option("--output <path>", "write the words to a file, exactly as they are")
    .action(show);

  addSigningCommands(document);
  addCommentCommands(document);
  addWordCommand(document);
  addPdfCommand(document);
  addCertificateCommand(document);
  addCopyCommand(document);
}
