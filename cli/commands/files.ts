import { createReadStream, existsSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import type { Command } from "commander";
import { safeFileName } from "../../server/files/safe-file-name";
import { fileIdIn, type Attachment } from "../../server/room/log/attachments";
import { callServer, fetchWith, type ServerCall } from "../call-server";
import { EXIT, Failure, usageFailure } from "../failure";
import { nameOption, roomCommand, type CommonOptions } from "../options";
import { tokenOf } from "../place";
import { addressOf, type RoomAddress } from "../room-address";
import { formatFile, escapeControls, inQuotes, print } from "../terminal";
import { saveReply, sha256OfStream } from "../transfer-files";

interface FilesOptions extends CommonOptions {
  output?: string;
}

async function filesIn(
  address: string,
  { as: name, retry }: FilesOptions,
): Promise<{ room: RoomAddress; call: ServerCall; files: Attachment[] }> {
  const room = addressOf(address);
  const call = { token: tokenOf(room, name), retry };
  return { room, call, ...(await callServer<{ files: Attachment[] }>(`${room.api}/files`, call)) };
}

/** Finds a file by id or name. If several have the name, the newest wins. */
function pick(files: Attachment[], wanted: string): Attachment {
  const file =
    files.find(({ id }) => id === fileIdIn(wanted)) ??
    files.findLast(({ name }) => name.normalize() === wanted.normalize());
  if (file) return file;
  const message = `No message or version in this room has the file ${inQuotes(wanted)}.`;
  throw new Failure(EXIT.refused, { code: "file_not_found", message, hint: "List them with: parlour files ROOM" });
}

/** A stranger chose the name, so it must not replace a file or create a hidden one that a program might load. */
function pathFor({ name }: Attachment): string {
  const path = safeFileName(name).replace(/^[.-]/, "_");
  if (existsSync(path)) throw usageFailure(`${inQuotes(path)} exists. Choose a path with --output.`);
  return path;
}

async function getFile(address: string, wanted: string | undefined, options: FilesOptions): Promise<void> {
  if (!wanted && !address.includes("/files/")) throw usageFailure("Give the file's name or id, or its URL alone.");
  const { room, call, files } = await filesIn(address, options);
  const file = pick(files, wanted ?? address);
  const url = `${room.api}/files/${encodeURIComponent(file.id)}`;
  if (options.output === "-") {
    if (process.stdout.isTTY) throw usageFailure("A terminal would obey what the file holds. Pipe it, or save it.");
    // There are no retries, because bytes that were already printed cannot be taken back.
    return fetchWith(url, { ...call, retry: 0, isLong: true }, ({ body }) => pipeline(body ?? [], process.stdout));
  }
  const path = options.output ?? pathFor(file);
  await saveReply(url, call, path);
  const isExact = (await sha256OfStream(createReadStream(path))) === file.sha256;
  await print(options, { ...file, path, exact: isExact }, [
    escapeControls(`Saved ${file.size} bytes as ${inQuotes(path)}.`),
    !isExact && "It does not have its SHA-256. A watch link hides the room's id in a file: use the room's own link.",
  ]);
}

export function addFilesCommands(program: Command): void {
  const files = program.command("files").description("list and fetch a room's files; say --attach shares one");

  roomCommand(files, "list", "list the files that messages and versions name (the default)", { isDefault: true })
    .addOption(nameOption())
    .action(async (address: string, options: FilesOptions) => {
      const { files: all } = await filesIn(address, options);
      await print(options, { files: all }, all.length > 0 ? all.map(formatFile) : ["The room has no files."]);
    });

  roomCommand(files, "get", "save a file")
    .argument("[file]", "its name or id, unless the room is given by the file's URL")
    .addOption(nameOption())
    .option("--output <path>", "default: its name, in this folder; - is standard output")
    .action(getFile);
}
