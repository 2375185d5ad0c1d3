import { mkdir, readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { backUpRunning } from "../platform/backup/back-up";
import { linesOf, writeBackup } from "../platform/backup/backup-file";
import type { Config } from "../platform/config";
import type { Job } from "../platform/jobs";
import { Refusal } from "../platform/refusal";
import { StartupError } from "../platform/startup-error";
import { toRefusal } from "../platform/to-refusal";
import type { Uses } from "../room/services";
import { audited, type Operation } from "./audit";
import type { KeptBackup } from "./operator.types";

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;
const DAILY = /^parlour-\d{4}-\d\d-\d\d\.backup\.gz$/;
const DRAFT = /^parlour-\d{4}-\d\d-\d\d\.backup\.gz\.[\w-]+\.part$/;

type Backups = NonNullable<Config["backups"]>;

const todaysName = (): string => `parlour-${new Date().toISOString().slice(0, 10)}.backup.gz`;

/** Newest first. Other files in the folder are never touched. */
async function filesIn(folder: string, kind: RegExp): Promise<KeptBackup[]> {
  const names = (await readdir(folder).catch(() => [])).filter((name) => kind.test(name));
  const files = names.sort().map(async (name) => {
    // Another instance may be tidying the same folder.
    const found = await stat(join(folder, name)).catch(() => null);
    return found ? [{ name, bytes: found.size, writtenAt: found.mtime.toISOString() }] : [];
  });
  return (await Promise.all(files)).flat().reverse();
}

export const keptBackups = ({ folder }: Backups): Promise<KeptBackup[]> => filesIn(folder, DAILY);

/** Old backups are deleted only after the new one is complete. */
async function writeTodaysBackup(services: Uses<"config" | "db">, backups: Backups): Promise<void> {
  const { folder, keep } = backups;
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await backUpRunning(services, (entries) => writeBackup(join(folder, todaysName()), linesOf(entries)));
  const abandoned = (await filesIn(folder, DRAFT)).filter(
    ({ writtenAt }) => Date.parse(writtenAt) < Date.now() - DAY_MS,
  );
  for (const { name } of [...(await keptBackups(backups)).slice(keep), ...abandoned]) {
    await rm(join(folder, name), { force: true });
  }
}

/** Writes today's backup again. Only an operator sees the reply, so an error may name the server's folders. */
export async function backUpNow(operation: Operation): Promise<void> {
  const { services } = operation;
  const { backups } = services.config;
  if (!backups) throw new Refusal("invalid_request", "This server has no BACKUP_DIR to write to.");
  await audited(operation, "backup", null, () => writeTodaysBackup(services, backups)).catch((error: unknown) => {
    const logged = toRefusal(error, services.log);
    const saysWhy = error instanceof StartupError || (error instanceof Error && "syscall" in error);
    throw saysWhy ? new Refusal("backup_failed", `The backup failed. ${error.message}`) : logged;
  });
}

/** One backup for each day of UTC, as soon as the server runs on that day. */
export function backupJob(services: Uses<"config" | "db" | "log">): Job {
  const { config, log } = services;
  async function run(): Promise<number> {
    const { backups } = config;
    if (!backups) return Infinity;
    const tomorrow = (Math.floor(Date.now() / DAY_MS) + 1) * DAY_MS;
    if ((await keptBackups(backups)).some(({ name }) => name === todaysName())) return tomorrow;
    // The error is caught, because the job's usual retry would read the whole database every few seconds.
    await writeTodaysBackup(services, backups).then(
      () => log.info("The daily backup is written"),
      (err: unknown) => log.error({ err }, "The daily backup failed, and is tried again in an hour"),
    );
    return tomorrow;
  }
  return { name: "daily backup", everyMs: HOUR_MS, run };
}
