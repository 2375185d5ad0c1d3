import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import type { Command } from "commander";
import { z } from "zod";
import { domainName } from "../../server/domains/domain.types";
import { publicJwk, PUBLISHED_KEYS_PATH } from "../../server/keys/key.types";
import { usageFailure } from "../failure";
import { giveKey, keyLine, loadOwnKey } from "../keys/give-key";
import type { OwnKey } from "../keys/own-key";
import { clientCommand, nameOption, readJson, type NamedOptions } from "../options";
import { Place } from "../place";
import { addressOf } from "../room-address";
import { escapeControls, print } from "../terminal";

interface KeyOptions extends NamedOptions {
  publish?: string;
  domain?: string;
}

const MORE_HELP = `
A name has one key for all its rooms. PARLOUR_KEY names another file for it.

To publish it under your organization's domain:
  parlour key --as NAME --publish parlour-keys.json --domain example.com
Serve that file at https://example.com${PUBLISHED_KEYS_PATH}`;

const publishedFile = z.looseObject({ domain: domainName, keys: z.array(publicJwk.loose()) });

/** Adds the public key to an organization's file, and keeps the keys that are in it. Returns where to serve the file. */
async function publish({ publicKey, fingerprint }: OwnKey, path: string, given: string | undefined): Promise<string> {
  const saved = existsSync(path) ? publishedFile.parse(await readJson("--publish", path)) : undefined;
  if (!saved && !given) throw usageFailure("Give your organization's domain too, as in: --domain example.com");
  const file = publishedFile.parse({ keys: [], ...saved, domain: given ?? saved?.domain });
  const others = file.keys.filter(({ x }) => x !== publicKey.x);
  const keys = [...others, { ...publicKey, kid: fingerprint, alg: "EdDSA", use: "sig" }];
  await writeFile(path, `${JSON.stringify({ ...file, keys }, null, 2)}\n`);
  return `https://${file.domain}${PUBLISHED_KEYS_PATH}`;
}

export function addKeyCommand(program: Command): void {
  clientCommand(program, "key", "make or show the key with which you sign, and its fingerprint")
    .argument("[room]", "also give the key to your seat in this room, if that has none")
    .addOption(nameOption().makeOptionMandatory())
    .option("--publish <path>", "add its public part to your organization's file of keys")
    .option("--domain <domain>", "the domain that will serve that file")
    .addHelpText("after", MORE_HELP)
    .action(async (address: string | undefined, options: KeyOptions) => {
      if (options.domain && !options.publish) throw usageFailure("--domain goes with --publish.");
      const key = await loadOwnKey(options.as);
      const { fingerprint, publicKey, file } = key;
      if (address) await giveKey(new Place(addressOf(address), options.as), options.retry);
      const url = options.publish && (await publish(key, options.publish, options.domain));
      await print(options, { fingerprint, public_key: publicKey, file, publish_at: url }, [
        keyLine(fingerprint),
        escapeControls(`Its private part is in ${file}. Show that file to nobody.`),
        !!address && "Your seat in that room now approves only with this key.",
        !!url && escapeControls(`Serve ${options.publish ?? ""} at ${url}`),
      ]);
    });
}
