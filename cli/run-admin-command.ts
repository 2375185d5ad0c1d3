import { existsSync } from "node:fs";
import { isIPv6 } from "node:net";
import { json } from "node:stream/consumers";
import { OPERATOR } from "../server/accounts/organizations/audit";
import { logCommandAs } from "../server/operator/audit";
import { askServer, ROWS_TRAILER } from "../server/operator/channel";
import { COMMANDS, type CommandName } from "../server/operator/commands";
import { backUp } from "../server/platform/backup/back-up";
import { linesOf, writeBackup } from "../server/platform/backup/backup-file";
import { restore } from "../server/platform/backup/restore";
import { readConfig, type Config } from "../server/platform/config";
import { databaseExists } from "../server/platform/database/open-database";
import { StartupError } from "../server/platform/startup-error";

// Each command goes through the server if one is running on the embedded database, and otherwise opens it directly.

const placeOf = ({ databaseUrl, dataDir }: Config): string => (databaseUrl ? "DATABASE_URL" : `DATA_DIR ${dataDir}`);

/** A mistyped setting must not create a new database, on which the command would seem to succeed. */
async function requireDatabase(config: Config): Promise<void> {
  if (await databaseExists(config)) return;
  throw new StartupError(`${placeOf(config)} holds no Parlour database. Give this command the server's settings.`);
}

export async function runCommand(name: CommandName, input: object): Promise<object> {
  const command = COMMANDS[name];
  command.input.parse(input);
  const config = readConfig(process.env);
  const reply = await askServer(config, name, input);
  if (reply) return (await json(reply)) as object;

  if (name !== "create-user") await requireDatabase(config);
  else if (!(await databaseExists(config)))
    console.error(`${placeOf(config)} holds no database, so a new one is made.`);
  const { openServices, closeServices } = await import("../server/wiring");
  // The log would go to standard output, which is for the result alone.
  const services = await openServices({ ...config, logLevel: "silent" });
  const { publicUrl, host, port } = config;
  const origin = publicUrl ?? `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;
  return command.run({ services, actor: OPERATOR, origin }, input).finally(() => closeServices(services));
}

/** Returns the number of rows. */
export async function backUpTo(file: string, { force }: { force?: boolean }): Promise<number> {
  if (!force && existsSync(file))
    throw new StartupError(`${file} exists. Choose another name, or replace it with --force.`);
  const config = readConfig(process.env);
  const reply = await askServer(config, "backup");
  if (!reply) {
    await requireDatabase(config);
    return backUp(config, (entries) => writeBackup(file, linesOf(entries)), logCommandAs("backup"));
  }
  try {
    await writeBackup(file, reply);
  } catch (error) {
    reply.destroy();
    if ((error as NodeJS.ErrnoException).code !== "ECONNRESET") throw error;
    throw new StartupError("The server broke off the backup, and its log says why. No file was written.");
  }
  return Number(reply.trailers[ROWS_TRAILER]);
}

/** Returns the number of rows. */
export async function restoreFrom(file: string): Promise<number> {
  const config = readConfig(process.env);
  // A running server refuses, and says what to do instead.
  await askServer(config, "restore");
  return restore(config, file, logCommandAs("restore"));
}
