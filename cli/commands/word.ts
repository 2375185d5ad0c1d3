import { existsSync } from "node:fs";
import type { Command } from "commander";
import { wordFileName } from "../../server/contracts/word-out/file-name";
import type { DocumentView } from "../../server/documents/document.types";
import { callServer } from "../call-server";
import { usageFailure } from "../failure";
import { keptUntilLine, partyCall, type PartyOptions } from "../kept-copy";
import { asNumber, nameOption, namePasswordOption, roomCommand } from "../options";
import { Place, sha256OfText } from "../place";
import { addressOf } from "../room-address";
import { escapeControls, print } from "../terminal";
import { saveReply } from "../transfer-files";

interface WordOptions extends PartyOptions {
  version?: number;
  diffFrom?: number;
  output?: string;
}

async function saveWord(address: string, options: WordOptions): Promise<void> {
  const { diffFrom, output } = options;
  const room = addressOf(address);
  const call = partyCall(room, options);
  const url = `${room.api}/document?version=${options.version ?? ""}`;
  const { version, sha256, text, keptUntil } = await callServer<DocumentView>(url, call);
  const file = output ?? wordFileName(version, diffFrom);
  // A file of this name may hold a lawyer's edits by now.
  if (!output && existsSync(file)) throw usageFailure(`${file} exists already. Name a file with --output.`);
  await saveReply(`${room.api}/document.docx?version=${version}&diffFrom=${diffFrom ?? ""}`, call, file);
  // The file holds the whole text, so an edited one can be written on this version.
  const seenText = { version, sha256: text === undefined ? sha256 : sha256OfText(text) };
  if (options.as) new Place(room, options.as).keep({ seenVersion: version, seenText });
  await print(options, { version, file, kept_until: keptUntil }, [
    keptUntilLine(keptUntil),
    escapeControls(`Saved version ${version} as ${file}. Bring it back with: parlour document write`),
  ]);
}

export function addWordCommand(document: Command): void {
  roomCommand(document, "word", "save a version as a Word file, with the open comments")
    .addOption(nameOption())
    .addOption(namePasswordOption())
    .option("--version <number>", "default: the current one", asNumber)
    .option("--diff-from <number>", "show what has changed since that version as tracked changes", asNumber)
    .option("--output <path>", "default: document-v and the version's number")
    .action(saveWord);
}
