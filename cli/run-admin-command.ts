import { isIPv6 } from "node:net";
import { json } from "node:stream/consumers";
import { OPERATOR } from "../server/accounts/organizations/audit";
import { noteAs } from "../server/operator/audit";
import { askServer, ROWS_TRAILER } from "../server/operator/channel";
import { COMMANDS, type CommandName } from "../server/operator/commands";
import { backUp } from "../server/platform/backup/back-up";
import { linesOf, writeBackup } from "../server/platform/backup/backup-file";
import { restore } from "../server/platform/backup/restore";
import { readConfig } from "../server/platform/config";
import { StartupError } from "../server/platform/startup-error";

// Each goes through the server if one runs on the embedded database, and otherwise opens the database itself.

export async function runCommand(name: CommandName, input: object): Promise<object> {
  const command = COMMANDS[name];
  command.input.parse(input);
  const config = readConfig(process.env);
  const reply = await askServer(config, name, input);
  if (reply) return (await json(reply)) as object;

  const { openServices, closeServices } = await import("../server/wiring");
  // The log would go to standard output, which is for the result alone.
  const services = await openServices({ ...config, logLevel: "silent" });
  const { publicUrl, host, port } = config;
  const origin = publicUrl ?? `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;
  return command.run({ services, actor: OPERATOR, origin }, input).finally(() => closeServices(services));
}

/** Gives the number of rows. */
export async function backUpTo(file: string): Promise<number> {
  const config = readConfig(process.env);
  const reply = await askServer(config, "backup");
  if (!reply) return backUp(config, (entries) => writeBackup(file, linesOf(entries)), noteAs("backup"));
  try {
    await writeBackup(file, reply);
  } catch (error) {
    reply.destroy();
    if ((error as NodeJS.ErrnoException).code !== "ECONNRESET") throw error;
    throw new StartupError("The server broke off the backup, and its log says why. No file was written.");
  }
  return Number(reply.trailers[ROWS_TRAILER]);
}

/** Gives the number of rows. */
export async function restoreFrom(file: string): Promise<number> {
  const config = readConfig(process.env);
  // A running server refuses, and says what to do instead.
  await askServer(config, "restore");
  return restore(config, file, noteAs("restore"));
}
