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
import { addCopyCommand } from "./copy";
import { addPdfCommand } from "./pdf";
import { addSigningCommands } from "./sign-document";
import { addWordCommand } from "./word";

interface ShowOptions extends PartyOptions {
  version?: number;
  diffFrom?: number;
  template?: boolean;
  output?: string;
}

const MORE_HELP = `
To agree:
  parlour document write ROOM --as NAME draft.md
  parlour document ROOM --as NAME
  parlour document edit ROOM --as NAME --old "on Friday" --new "on Monday"
  parlour document approve ROOM --as NAME
  parlour document pdf ROOM --as NAME

write, edit and approve act on the version that NAME last saw or wrote.
In a room with terms, write {{key}} in the text, and give --values '{"key":450}'.`;

async function show(address: string, options: ShowOptions): Promise<void> {
  const { as: name, version = "", diffFrom, output } = options;
  const room = addressOf(address);
  const place = name ? new Place(room, name) : undefined;
  const url = `${room.api}/document?version=${version}&diffFrom=${diffFrom ?? ""}`;
  const view = await callServer<DocumentView>(url, partyCall(room, options));
  const words = view.diff ?? (options.template ? view.template : undefined) ?? view.text ?? "";
  if (output) await writeFile(output, words);
  // A diff counts as reading the version only if this name has seen the version that it starts from.
  const isSeen = !diffFrom || [diffFrom, view.version].includes(place?.kept.seenVersion ?? 0);
  await print(options, view, [
    !output && exactBlock(words),
    ...describeVersion(view),
    keptUntilLine(view.keptUntil),
    !!place &&
      !isSeen &&
      `Version ${diffFrom} is not the one that you last saw, so this does not count as reading ${view.version}.`,
  ]);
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
    .option("--output <path>", "write the words to a file, exactly as they are")
    .action(show);

  addSigningCommands(document);
  addWordCommand(document);
  addPdfCommand(document);
  addCertificateCommand(document);
  addCopyCommand(document);
}
