import { readFile } from "node:fs/promises";
import { usageFailure } from "../failure";
import { readText } from "../options";
import { print } from "../terminal";
import { checkCertificate, checkText, notVerified, parseSaved } from "./check-certificate";
import { checkExport } from "./check-export";
import { checkArchived, checkFolder, readArchive } from "./check-files";
import { describePdfFindings, type PdfOptions } from "./describe-pdf";
import { describeCertificate } from "./describe-certificate";
import { checkParties, describeSignatures, signaturesAsJson } from "./party-signatures";
import { readProof } from "./read-proof";
import { savedExport } from "./saved-export";
import type { ServerKeyOptions } from "./server-keys";

export interface VerifyOptions extends ServerKeyOptions, PdfOptions {
  export?: string;
  files?: string;
  allowTest?: boolean;
}

export async function verifyFiles(path: string, textPath: string | undefined, options: VerifyOptions): Promise<void> {
  const { jws, text, keys, pdf } = await readProof(path, options);
  if (text === undefined && !textPath && !options.export)
    throw usageFailure("Give the agreed text too: parlour verify CERTIFICATE TEXT --keys JWKS");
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
    record === undefined ? undefined : parseSaved(savedExport, record, `${options.export} is not a whole export.json.`);
  const found = saved && (await checkExport(saved, { jws, payload, keys }));
  if (saved && archive) checkArchived(saved, archive.digests);
  const hasFiles = Boolean(options.files ?? archive) || pdf?.notAttached.length === 0;
  const filesChecked = payload.document.files.length > 0 ? hasFiles : undefined;
  const result = {
    verified: true,
    ...payload,
    signatures: signaturesAsJson(signatures),
    export: found,
    files_checked: filesChecked,
    ...(pdf && { text: pdf.text, seal: pdf.seal }),
  };
  await print(options, result, [
    ...describeCertificate(payload, found, filesChecked),
    ...describeSignatures(signatures),
    ...(pdf ? describePdfFindings(pdf, options) : []),
  ]);
}
