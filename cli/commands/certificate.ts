import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Command } from "commander";
import type { CertificateReply, DocumentView, KeySet } from "../../server/documents/document.types";
import { pathInArchive } from "../../server/files/safe-file-name";
import { attachment } from "../../server/room/log/attachments";
import { callServer, type ServerCall } from "../call-server";
import { usageFailure } from "../failure";
import { keptUntilLine, partyCall, type PartyOptions } from "../kept-copy";
import { asNumber, nameOption, namePasswordOption, roomCommand } from "../options";
import { addressOf, type RoomAddress } from "../room-address";
import { escapeControls, print } from "../terminal";
import { saveReply } from "../transfer-files";

interface CertificateOptions extends PartyOptions {
  version?: number;
  output?: string;
}

async function saveFilesOf(room: RoomAddress, version: number, call: ServerCall, folder: string): Promise<void> {
  const { files = [] } = await callServer<DocumentView>(`${room.api}/document?version=${version}`, call);
  for (const file of files) {
    const path = join(folder, pathInArchive(attachment.loose().parse(file)));
    await mkdir(dirname(path), { recursive: true });
    await saveReply(`${room.api}/files/${file.id}`, call, path);
  }
}

async function saveCertificate(address: string, options: CertificateOptions): Promise<void> {
  const { retry } = options;
  const room = addressOf(address);
  const call = partyCall(room, options);
  const { jws, text, keptUntil } = await callServer<CertificateReply>(
    `${room.api}/certificate?version=${options.version ?? ""}`,
    call,
  );
  const keys = await callServer<KeySet>(`${room.origin}/.well-known/jwks.json`, { retry });
  const { checkCertificate, checkText } = await import("../verify/check-certificate");
  const { document } = await checkCertificate(jws, keys);
  await checkText(Buffer.from(text), document, "A watch link hides the room's id in it: use the room's own link.");

  const folder = options.output ?? `agreement-v${document.version}`;
  const files = {
    certificate: join(folder, "certificate.jws"),
    text: join(folder, "document.md"),
    keys: join(folder, "jwks.json"),
    attached: document.files.length > 0 ? join(folder, "files") : undefined,
  };
  for (const [path, content] of [
    [files.certificate, jws],
    [files.text, text],
  ] as const) {
    if (existsSync(path) && (await readFile(path, "utf8")) !== content)
      throw usageFailure(`${path} holds something else. Choose another folder with --output.`);
  }
  await mkdir(folder, { recursive: true });
  await writeFile(files.certificate, jws);
  await writeFile(files.text, text);
  await writeFile(files.keys, JSON.stringify(keys));
  if (files.attached) {
    await saveFilesOf(room, document.version, call, folder);
    await (await import("../verify/check-files")).checkFolder(files.attached, document.files);
  }
  await print(options, { version: document.version, sha256: document.sha256, files, kept_until: keptUntil }, [
    keptUntilLine(keptUntil),
    escapeControls(
      `Saved the certificate of version ${document.version}, its text and the server's keys. To check them:`,
    ),
    escapeControls(
      `parlour verify ${files.certificate} ${files.text} --keys ${files.keys}${files.attached ? ` --files ${files.attached}` : ""}`,
    ),
  ]);
}

export function addCertificateCommand(document: Command): void {
  roomCommand(document, "certificate", "save the certificate, the agreed text and the server's keys")
    .addOption(nameOption())
    .addOption(namePasswordOption())
    .option("--version <number>", "default: the last agreed one", asNumber)
    .option("--output <folder>", "default: agreement-v and the version's number")
    .action(saveCertificate);
}
