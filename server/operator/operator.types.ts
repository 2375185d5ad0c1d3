import type { OperatorEntry } from "../platform/database/generated/client";

export interface KeptBackup {
  name: string;
  bytes: number;
  writtenAt: string;
}

export interface OperatorLog {
  entries: (Omit<OperatorEntry, "createdAt"> & { createdAt: string })[];
  nextCursor: number | null;
}

/** What one organization uses, or all guests together. */
export interface HolderUsage {
  /** Null for the guests. */
  organizationId: string | null;
  name: string;
  rooms: number;
  bytes: number;
  quota: number | null;
  tokensThisMonth: number;
}

export interface FailingEndpoint {
  endpointId: string;
  kind: "room" | "app" | "seat";
  format: string;
  /** Null for the guests. */
  organization: string | null;
  roomMark: string | null;
  failure: string | null;
  since: string;
  isDisabled: boolean;
  waiting: number;
}

export interface Overview {
  databaseBytes: number;
  /** Only on the embedded database. */
  disk: { freeBytes: number; floor: number | null } | null;
  clientDailyBytes: number | null;
  total: Pick<HolderUsage, "rooms" | "bytes" | "tokensThisMonth"> & { organizations: number; accounts: number };
  /** The tokens used this month by organizations that have since been deleted. */
  tokensOfDeleted: number;
  /** The guests, then the largest organizations. */
  holdings: HolderUsage[];
  failing: FailingEndpoint[];
  /** Null without `BACKUP_DIR`. */
  backups: KeptBackup[] | null;
}

export interface AccountView {
  userId: string;
  name: string;
  email: string;
  createdAt: string;
  organizations: string[];
  hasPassword: boolean;
  isConfirmed: boolean;
  isSuspended: boolean;
  isOperator: boolean;
  /** It is the account of the operator who asks. */
  isOwn: boolean;
}
