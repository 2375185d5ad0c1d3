import { resolve } from "node:path";
import { z } from "zod";
import { bytesIn } from "./byte-sizes";

const size = z.string().transform(bytesIn).pipe(z.number("must be a size, such as 500MB or 2GiB")).optional();

const BACKUPS_KEPT = "must be a whole number from 1 to 365";

export const operatorSettings = z.object({
  OPERATOR_CONTACT: z.string().optional(),
  BACKUP_DIR: z.string().optional(),
  BACKUP_KEEP: z.coerce.number(BACKUPS_KEPT).int(BACKUPS_KEPT).min(1, BACKUPS_KEPT).max(365, BACKUPS_KEPT).default(7),
  CLIENT_DAILY_BYTES: size,
  ORGANIZATION_QUOTA: size,
  GUEST_QUOTA: size,
  MIN_FREE_DISK: size,
});

export interface OperatorConfig {
  /** Whom the pages send people to. */
  operatorContact: string | undefined;
  backups: { folder: string; keep: number } | undefined;
  /** In bytes. Unset is no limit. */
  storage: Record<"clientDaily" | "organization" | "guests" | "minFreeDisk", number | undefined>;
}

export function operatorConfigOf(
  given: z.infer<typeof operatorSettings> & { RATE_LIMITS: boolean; DATABASE_URL?: string },
): OperatorConfig {
  return {
    operatorContact: given.OPERATOR_CONTACT,
    backups: given.BACKUP_DIR ? { folder: resolve(given.BACKUP_DIR), keep: given.BACKUP_KEEP } : undefined,
    storage: {
      clientDaily: given.RATE_LIMITS ? given.CLIENT_DAILY_BYTES : undefined,
      organization: given.ORGANIZATION_QUOTA,
      guests: given.GUEST_QUOTA,
      // PostgreSQL's disk cannot be seen from here.
      minFreeDisk: given.DATABASE_URL ? undefined : given.MIN_FREE_DISK,
    },
  };
}
