import { existsSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import type { Command } from "commander";
import { WARNINGS_HEADER } from "../../server/pdf/pdf.types";
import { fetchWith } from "../call-server";
import { usageFailure } from "../failure";
import { partyCall, type PartyOptions } from "../kept-copy";
import { asNumber, nameOption, namePasswordOption, roomCommand } from "../options";
import { addressOf } from "../room-address";
import { escapeControls, print, visible } from "../terminal";

interface PdfOptions extends PartyOptions {
  version?: number;
  output: string;
}

async function savePdf(address: string, options: PdfOptions): Promise<void> {
  const { version = "", output: path } = options;
  const room = addressOf(address);
  const call = { ...partyCall(room, options), isLong: true };
  const { bytes, warnings } = await fetchWith(`${room.api}/agreement.pdf?version=${version}`, call, async (reply) => ({
    bytes: Buffer.from(await reply.arrayBuffer()),
    warnings: JSON.parse(reply.headers.get(WARNINGS_HEADER) ?? "[]") as string[],
  }));
  // The file may be the only copy of another agreement.
  if (existsSync(path) && !bytes.equals(await readFile(path)))
    throw usageFailure(`${path} holds something else. Choose another file with --output.`);
  await writeFile(path, bytes);
  await print(options, { file: path, size: bytes.length, warnings }, [
    ...warnings.map((warning) => `Warning: ${visible(warning)}`),
    escapeControls(`Saved ${path}. To check it:\nparlour verify ${path} --server ${room.origin}`),
  ]);
}

export function addPdfCommand(document: Command): void {
  roomCommand(document, "pdf", "save the agreement as one PDF, with its proof inside")
    .addOption(nameOption())
    .addOption(namePasswordOption())
    .option("--version <number>", "default: the last agreed one", asNumber)
    .option("--output <path>", "the file to write", "agreement.pdf")
    .action(savePdf);
}
