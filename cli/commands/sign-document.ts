import { Option, type Command } from "commander";
import type { ImportedVersion } from "../../server/contracts/import/import.types";
import type { Mark } from "../../server/documents/document.inputs";
import type { ApprovalReply } from "../../server/documents/document.types";
import { callServer, type ServerCall } from "../call-server";
import { readContract, sendContract, warningLines, type ContractFile } from "../contract-file";
import { describeVersion } from "../describe-version";
import { usageFailure } from "../failure";
import { asNumber, collect, namedCommand, namePasswordOption, readJson, type NamedOptions } from "../options";
import { offersLeftLine } from "../outcome";
import { Place, sha256OfText } from "../place";
import { addressOf } from "../room-address";
import { escapeControls, print } from "../terminal";
import { uploadFiles } from "../transfer-files";

export interface SignerOptions extends NamedOptions {
  namePassword?: string;
  origin?: string;
}
interface VersionOptions extends SignerOptions {
  base?: number;
  note?: string;
  parties?: string[];
  values?: string;
  attach?: string[] | false;
  original?: boolean;
}
type Words = { text?: string; edits?: { old: string; new: string | undefined }[]; marks?: Mark[]; file?: ContractFile };

/** A seat signs with its token, and a link room's name with its password. */
export function signed({ kept, name }: Place, body: object, { namePassword, retry }: SignerOptions): ServerCall {
  const password = kept.token ? undefined : (namePassword ?? kept.namePassword);
  return { body: password ? { ...body, author: name, namePassword: password } : body, token: kept.token, retry };
}

async function writeVersion(address: string, { file, ...words }: Words, options: VersionOptions): Promise<void> {
  const place = new Place(addressOf(address), options.as);
  const { seenVersion = 0 } = place.kept;
  const { base: baseVersion = seenVersion, note } = options;
  // A version has at least two parties, so a single value is read as a comma-separated list.
  const parties = options.parties?.length === 1 ? options.parties[0]?.split(",") : options.parties;
  const values = await readJson("--values", options.values);
  const files = options.attach === false ? [] : await uploadFiles(place, options.attach, options.retry);
  const body = { ...words, baseVersion, note, parties, values, files };
  const call: ServerCall = {
    ...signed(place, body, options),
    method: "PUT",
    idempotencyKey: place.keyFor({ ...body, file: file?.sha256 }),
  };
  const url = `${place.room.api}/document`;
  const written = await (file ? sendContract(url, call, file, options) : callServer<ImportedVersion>(url, call));
  const { version, unchanged, comments, warnings } = written;
  await print(options, written, [
    unchanged
      ? `The file has the words of version ${version}, so no version was written.`
      : escapeControls(`Wrote version ${version} (SHA-256 ${written.sha256}). Writing does not approve it.`),
    !!comments && `Comments and replies that came with the file: ${comments}.`,
    ...warningLines(warnings),
    !!file && !unchanged && "Read it before you approve: parlour document ROOM --as NAME",
    offersLeftLine(written.offersLeft),
  ]);
  const knowsTheWords = !file && (words.text !== undefined || baseVersion === seenVersion);
  // In a room with terms, the server fills the values into the text.
  const sha256 = words.text === undefined || values ? written.sha256 : sha256OfText(words.text);
  const seen = { seenVersion: written.version, seenText: { version: written.version, sha256 } };
  place.keep({ unconfirmed: undefined, ...(knowsTheWords && seen) });
}

async function decide(
  address: string,
  approve: boolean,
  given: number | undefined,
  options: SignerOptions,
): Promise<void> {
  const place = new Place(addressOf(address), options.as);
  const version = given ?? place.kept.seenVersion;
  if (version === undefined)
    throw usageFailure("You have not been shown the document. Read it first: parlour document ROOM --as NAME");
  // This is loaded on demand, because loading JOSE would slow every other command.
  const signature = approve
    ? await (await import("../keys/sign-version")).signVersion(place, version, options)
    : undefined;
  const call = signed(place, { version, approve, signature }, options);
  // A withdrawal needs an idempotency key, because repeating it without one would decline the amendment.
  const idempotencyKey = approve ? undefined : place.keyFor({ version, approve });
  const reply = await callServer<ApprovalReply>(`${place.room.api}/document/approve`, { ...call, idempotencyKey });
  await print(options, reply, [
    !!reply.recommended && "Your person approves for this seat, and has been asked. Go on with parlour wait.",
    !approve &&
      (reply.declined
        ? `You have declined version ${version}.`
        : `You have withdrawn any approval that you gave to version ${version}.`),
    ...describeVersion(reply),
    !!signature && !reply.agreed && "You have signed. If a party joins or a key changes, you must approve again.",
    reply.agreed && "Save the agreement with: parlour document pdf ROOM --as NAME",
  ]);
  if (idempotencyKey) place.keep({ unconfirmed: undefined });
}

export function signerCommand(document: Command, name: string, description: string): Command {
  return namedCommand(document, name, description).addOption(namePasswordOption());
}

function versionCommand(document: Command, name: string, description: string): Command {
  return signerCommand(document, name, description)
    .option("--note <text>", "what changed, for the log")
    .option("--parties <names>", "who must approve, by name or id: A,B or once for each (default: as before)", collect)
    .option("--values <json>", "in a room with terms, your offer: JSON, or a file of it")
    .option("--attach <path>", "a file to approve with the text, once for each (default: edit keeps them)", collect)
    .option("--no-attach", "have no files")
    .option("--base <version>", "the version that this replaces (default: the one you last saw)", asNumber);
}

export function addSigningCommands(document: Command): void {
  versionCommand(document, "write", "write a new version in full")
    .argument("[file]", "Markdown, text, a Word file or a PDF (default: standard input)")
    .option("--file <path>", "the same")
    .option("--no-original", "keep a Word file or PDF, and its comments, out of the room")
    .action(async (address: string, file: string | undefined, options: VersionOptions & { file?: string }) => {
      if (file && options.file) throw usageFailure("Give one file.");
      const path = file ?? options.file;
      if (!path && process.stdin.isTTY && !options.values)
        throw usageFailure("Give the text in a file, or on standard input.");
      const words = path || !process.stdin.isTTY ? await readContract(path) : { text: "" };
      const isOfferAlone = options.values && !path && words.text === "";
      return writeVersion(address, isOfferAlone ? {} : words, options);
    });

  versionCommand(document, "edit", "write a new version that changes some words, values, files or parties")
    .option("--old <words>", "words that stand exactly once in the text; may be repeated", collect)
    .option("--new <words>", "what takes their place", collect)
    .action((address: string, options: VersionOptions & { old?: string[]; new?: string[] }) => {
      const { old: olds = [], new: news = [] } = options;
      const changesMore = (options.values ?? options.attach ?? options.parties) !== undefined;
      if (olds.length !== news.length || (olds.length === 0 && !changesMore))
        throw usageFailure("Give --old and --new in pairs, or --values, --attach or --parties.");
      const edits = olds.map((old, index) => ({ old, new: news[index] }));
      return writeVersion(address, edits.length > 0 ? { edits } : {}, options);
    });

  versionCommand(document, "mark", "write a new version in which a figure of the text is a term to bargain over")
    .argument("<key>", "the term's name")
    .argument("<quote>", "words that stand exactly once in the text, and hold the figure")
    .option("--unit <unit>", "such as EUR")
    .option("--value <number>", "what the figure means, if it can be read in two ways", Number)
    .action((address: string, key: string, quote: string, options: VersionOptions & Pick<Mark, "unit" | "value">) =>
      writeVersion(address, { marks: [{ key, quote, unit: options.unit, value: options.value }] }, options),
    );

  for (const [name, description] of [
    ["approve", "approve a version; once all its parties have, that is final"],
    ["withdraw", "take back your approval, or decline an amendment that you have not approved"],
  ] as const) {
    signerCommand(document, name, description)
      .argument("[version]", "default: the one you last saw", asNumber)
      .option("--version <number>", "the same", asNumber)
      .addOption(
        new Option("--origin <url>", "another address of this server, which the statement may name").hideHelp(
          name !== "approve",
        ),
      )
      .action((address: string, version: number | undefined, options: SignerOptions & { version?: number }) => {
        if (version !== undefined && options.version !== undefined) throw usageFailure("Give one version.");
        return decide(address, name === "approve", version ?? options.version, options);
      });
  }
}
