import { writeFile } from "node:fs/promises";
import type { Command } from "commander";
import { fetchText } from "../call-server";
import { nameOption, roomCommand, type CommonOptions } from "../options";
import { tokenOf } from "../place";
import { addressOf } from "../room-address";
import { escapeControls, write } from "../terminal";
import { saveReply } from "../transfer-files";

export function addExportCommand(program: Command): void {
  roomCommand(program, "export", "print the room's whole record, as Markdown or with --json")
    .addOption(nameOption())
    .option("--output <path>", "write it to a file, exactly as it was sent; a .zip has the room's files too")
    .action(async (address: string, { json, retry, output, as }: CommonOptions & { output?: string }) => {
      const room = addressOf(address);
      if (output?.toLowerCase().endsWith(".zip"))
        return saveReply(`${room.url}/export.zip`, { retry, token: tokenOf(room, as) }, output);
      const record = await fetchText(`${room.url}/export.${json ? "json" : "md"}`, { retry, token: tokenOf(room, as) });
      await (output ? writeFile(output, record) : write(escapeControls(record)));
    });
}
