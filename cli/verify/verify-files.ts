import { readFile } from "node:fs/promises";
import type { z } from "zod";
import { certificateReply, keySet } from "../../server/documents/document.types";
import { usageFailure } from "../failure";
import { readText } from "../options";
import { print } from "../terminal";
import { checkCertificate, checkText, notVerified } from "./check-certificate";
import { checkExport } from "./check-export";
import { checkArchived, checkFolder, readArchive } from "./check-files";
import { describeCertificate } from "./describe-certificate";
import { checkParties, describeSignatures, signaturesAsJson, type KnownKeyOptions } from "./party-signatures";
import { savedExport } from "./saved-export";

export interface VerifyOptions extends KnownKeyOptions {
  keys: string;
  export?: string;
  files?: string;
  allowTest?: boolean;
  json?: boolean;
}

function parse<Schema extends z.ZodType>(schema: Schema, saved: string, problem: string): z.output<Schema> {
  try {
    return schema.parse(JSON.parse(saved));
  } catch {
    throw notVerified(problem);
  }
}

/** Ignores a byte order mark or line breaks that an editor or a mail program added. */
async function readCertificate(path: string): Promise<{ jws: string; text?: string }> {
  const saved = (await readText(undefined, path)).trim();
  if (!saved.startsWith("{")) return { jws: saved.replace(/\s/g, "") };
  return parse(certificateReply.loose(), saved, `${path} is neither a JWS nor a reply with \`jws\` and \`text\`.`);
}

export async function verifyFiles(path: string, textPath: string | undefined, options: VerifyOptions): Promise<void> {
  const { jws, text } = await readCertificate(path);
  if (text === undefined && !textPath && !options.export)
    throw usageFailure("Give the agreed text too: parlour verify CERTIFICATE TEXT --keys JWKS");
  const keys = parse(keySet, await readText(undefined, options.keys), `${options.keys} is not a server's jwks.json.`);
  const payload = await checkCertificate(jws, keys);
  if (payload.test && !options.allowTest)
    throw notVerified(
      "It comes from an app's test room, and stands for no real agreement.",
      "--allow-test checks it anyway.",
    );
  if (text !== undefined) await checkText(Buffer.from(text), payload.document);
  if (textPath) await checkText(await readFile(textPath), payload.document);

  const signatures = await checkParties(payload, options);

  if (options.files) await checkFolder(options.files, payload.document.files);

  const archive = options.export?.toLowerCase().endsWith(".zip") ? await readArchive(options.export) : undefined;
  const record = options.export && (archive?.record ?? (await readText(undefined, options.export)));
  const saved =
    record === undefined ? undefined : parse(savedExport, record, `${options.export} is not a whole export.json.`);
  const found = saved && (await checkExport(saved, { jws, payload, keys }));
  if (saved && archive) checkArchived(saved, archive.digests);
  const filesChecked = payload.document.files.length > 0 ? Boolean(options.files ?? archive) : undefined;
  const result = {
    verified: true,
    ...payload,
    signatures: signaturesAsJson(signatures),
    export: found,
    files_checked: filesChecked,
  };
  await print(options, result, [
    ...describeCertificate(payload, found, filesChecked),
    ...describeSignatures(signatures),
  ]);
}
