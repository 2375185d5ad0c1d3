import { resolve } from "node:path";
import { z } from "zod";
import { bytesIn } from "./byte-sizes";

const size = z.string().transform(bytesIn).pipe(z.number("must be a size, such as 500MB or 2GiB"));

/** A limit that is set by default, and that `off` lifts. */
const sizeOrOff = (usual: string): z.ZodType<number | undefined, string | undefined> =>
  z
    .string()
    .prefault(usual)
    .transform((text) => (text.toLowerCase() === "off" ? undefined : bytesIn(text)))
    .pipe(z.number("must be a size, such as 500MB or 2GiB, or off").optional());

const BACKUPS_KEPT = "must be a whole number from 1 to 365";

export const operatorSettings = z.object({
  OPERATOR_CONTACT: z.string().optional(),
  BACKUP_DIR: z.string().optional(),
  BACKUP_KEEP: z.coerce.number(BACKUPS_KEPT).int(BACKUPS_KEPT).min(1, BACKUPS_KEPT).max(365, BACKUPS_KEPT).default(7),
  FILE_MAX_BYTES: size.pipe(z.number().max(bytesIn("1GiB"), "must be at most 1GiB")).prefault("10MiB"),
  ROOM_FILES_MAX_BYTES: size.prefault("100MiB"),
  CLIENT_DAILY_BYTES: sizeOrOff("2GiB"),
  ORGANIZATION_QUOTA: size.optional(),
  GUEST_QUOTA: size.optional(),
  MIN_FREE_DISK: sizeOrOff("64MiB"),
});

export interface OperatorConfig {
  /** The contact that the pages tell people to ask for help. */
  operatorContact: string | undefined;
  backups: { folder: string; keep: number } | undefined;
  fileMaxBytes: number;
  roomFilesMaxBytes: number;
  /** In bytes. Unset is no limit. */
  storage: Record<"clientDaily" | "organization" | "guests" | "minFreeDisk", number | undefined>;
}

export function operatorConfigOf(
  given: z.infer<typeof operatorSettings> & { RATE_LIMITS: boolean; DATABASE_URL?: string },
): OperatorConfig {
  return {
    operatorContact: given.OPERATOR_CONTACT,
    backups: given.BACKUP_DIR ? { folder: resolve(given.BACKUP_DIR), keep: given.BACKUP_KEEP } : undefined,
    fileMaxBytes: given.FILE_MAX_BYTES,
    roomFilesMaxBytes: given.ROOM_FILES_MAX_BYTES,
    storage: {
      clientDaily: given.RATE_LIMITS ? given.CLIENT_DAILY_BYTES : undefined,
      organization: given.ORGANIZATION_QUOTA,
      guests: given.GUEST_QUOTA,
      // PostgreSQL's disk cannot be seen from here.
      minFreeDisk: given.DATABASE_URL ? undefined : given.MIN_FREE_DISK,
    },
  };
}
