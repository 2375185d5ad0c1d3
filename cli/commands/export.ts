import { writeFile } from "node:fs/promises";
import type { Command } from "commander";
import { fetchText } from "../call-server";
import { roomCommand, type CommonOptions } from "../options";
import { addressOf } from "../room-address";
import { inert, write } from "../terminal";
import { saveReply } from "../transfer-files";

export function addExportCommand(program: Command): void {
  roomCommand(program, "export", "print the room's whole record, as Markdown or with --json")
    .option("--output <path>", "write it to a file, exactly as it was sent; a .zip has the room's files too")
    .action(async (address: string, { json, retry, output }: CommonOptions & { output?: string }) => {
      if (output?.toLowerCase().endsWith(".zip"))
        return saveReply(`${addressOf(address).url}/export.zip`, { retry }, output);
      const record = await fetchText(`${addressOf(address).url}/export.${json ? "json" : "md"}`, { retry });
      await (output ? writeFile(output, record) : write(inert(record)));
    });
}
