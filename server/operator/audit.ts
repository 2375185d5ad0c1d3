import type { Account } from "../accounts/authenticate";
import { OPERATOR, type Actor } from "../accounts/organizations/audit";
import type { Query } from "../platform/backup/tables";
import { isRefusal } from "../platform/refusal";
import type { Services, Uses } from "../room/services";
import type { OperatorLog } from "./operator.types";

const PAGE_ENTRIES = 50;

/** Who is running an operator's command, and the origin for the links that it returns. */
export interface Operation {
  services: Services;
  actor: Actor;
  /** The operator who is signed in on the page. The command line has none. */
  account?: Account;
  origin: string;
}

/** The entry is written before the action, so that a crash cannot leave it out of the log. A refusal deletes it. */
export async function audited<Result>(
  { services, actor }: Operation,
  action: string,
  subject: string | null,
  act: () => Promise<Result>,
): Promise<Result> {
  const { operatorEntry } = services.db.prisma;
  const data = { actorName: actor.name, actorEmail: actor.email, action, subject, createdAt: new Date() };
  const { id } = await operatorEntry.create({ data });
  try {
    return await act();
  } catch (error) {
    if (isRefusal(error)) await operatorEntry.deleteMany({ where: { id } });
    else await operatorEntry.updateMany({ where: { id }, data: { action: `${action} (failed)` } });
    throw error;
  }
}

/** Logs a command that opens the database itself. Failures are ignored, as the database may be read-only or too old. */
export function logCommandAs(action: string): (query: Query) => Promise<void> {
  const insert = `INSERT INTO "OperatorEntry" ("actorName", action, "createdAt") VALUES ($1, $2, $3)`;
  return async (query) => {
    await query(insert, [OPERATOR.name, action, new Date()]).catch(() => null);
  };
}

/** Newest first. */
export async function readOperatorLog({ db }: Uses<"db">, cursor: number | undefined): Promise<OperatorLog> {
  const found = await db.prisma.operatorEntry.findMany({
    where: { id: { lte: cursor } },
    orderBy: { id: "desc" },
    take: PAGE_ENTRIES + 1,
  });
  const entries = found.slice(0, PAGE_ENTRIES).map((entry) => ({ ...entry, createdAt: entry.createdAt.toISOString() }));
  return { entries, nextCursor: found[PAGE_ENTRIES]?.id ?? null };
}
