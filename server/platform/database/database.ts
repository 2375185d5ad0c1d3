import type { Prisma, PrismaClient } from "./generated/client";

export type Transaction = Prisma.TransactionClient;

/** SQL that is parsed and planned once per connection. */
export interface Statement {
  name: string;
  text: string;
}

export interface Listener {
  onNotification(payload: string): void;
  /** The connection was lost and is back: notifications may have been missed. */
  onReconnect(): void;
}

/** PGlite or PostgreSQL, migrated and ready. A resolved write is on disk. */
export interface Database {
  prisma: PrismaClient;
  /** Whether other instances may write to it, which is true of PostgreSQL only. */
  shared: boolean;
  /** Where the tables are. */
  schema: string;
  /** Runs a one-column statement in one round trip, as its own transaction. This is for the busiest paths. */
  run(statement: Statement, values: readonly unknown[]): Promise<string[]>;
  /** Like `run`, but returns several columns, each as PostgreSQL's text or null. */
  rows<Row extends (string | null)[]>(statement: Statement, values: readonly unknown[]): Promise<Row[]>;
  /** Runs plain SQL. Without values, the text may hold several statements. */
  executeSql(text: string, values?: unknown[]): Promise<{ rows: unknown[] }>;
  /** Vacuums and checkpoints the embedded database. PostgreSQL does that by itself. */
  runMaintenance: () => Promise<void>;
  /** How many queries and transactions have been made. */
  callCount(): number;
  /** How many times the database has been waited for. A transaction takes several. */
  roundTrips(): number;
  /** For how many milliseconds the oldest call of `run` or `rows` has gone unanswered. */
  longestWaitMs(): number;
  /** Listens for NOTIFY on a channel until the database is closed, and reconnects by itself. */
  listen(channel: string, listener: Listener): Promise<void>;
  close(): Promise<void>;
}

/** Runs `read` on one snapshot. It must query only through `tx`, because the embedded database has one connection. */
export function readSnapshot<Result>(
  { prisma }: Database,
  read: (tx: Transaction) => Promise<Result>,
): Promise<Result> {
  return prisma.$transaction(read, { isolationLevel: "RepeatableRead" });
}
