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
