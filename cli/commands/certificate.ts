import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Command } from "commander";
import type { CertificateReply, KeySet } from "../../server/documents/document.types";
import { callServer } from "../call-server";
import { usageFailure } from "../failure";
import { asNumber, nameOption, roomCommand, type CommonOptions } from "../options";
import { Place } from "../place";
import { addressOf } from "../room-address";
import { inert, print } from "../terminal";

interface CertificateOptions extends CommonOptions {
  as?: string;
  version?: number;
  output?: string;
}

async function saveCertificate(address: string, options: CertificateOptions): Promise<void> {
  const { as: name, retry } = options;
  const room = addressOf(address);
  const call = { token: name && new Place(room, name).kept.token, retry };
  const { jws, text } = await callServer<CertificateReply>(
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
  await print(options, { version: document.version, sha256: document.sha256, files }, [
    inert(`Saved the certificate of version ${document.version}, its text and the server's keys. To check them:`),
    inert(`parlour verify ${files.certificate} ${files.text} --keys ${files.keys}`),
  ]);
}

export function addCertificateCommand(document: Command): void {
  roomCommand(document, "certificate", "save the certificate, the agreed text and the server's keys")
    .addOption(nameOption())
    .option("--version <number>", "default: the last agreed one", asNumber)
    .option("--output <folder>", "default: agreement-v and the version's number")
    .action(saveCertificate);
}
