import type { Usage } from "../agents/model/model.types";
import type { Transaction } from "../platform/database/database";
import type { Prisma } from "../platform/database/generated/client";
import type { App } from "./app-access";
import type { DayOfUsage } from "./app.types";

const DAY_MS = 86_400_000;
const CHARTED_DAYS = 30;

export const BUDGET_SPENT = "The app's token budget for this month is spent.";

export async function charge(
  tx: Transaction,
  { app, ...call }: Usage & { app: App; roomId: string | null; model: string },
): Promise<void> {
  await tx.charge.createMany({
    data: { ...call, appId: app.id, organizationId: app.organizationId, userId: app.creatorId, createdAt: new Date() },
  });
}

/** Months are those of UTC. */
export function startOfMonth(): Date {
  const now = new Date();
  return new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth()));
}

export async function tokensThisMonth(db: Transaction, of: Prisma.ChargeWhereInput): Promise<number> {
  const { _sum: sum } = await db.charge.aggregate({
    where: { ...of, createdAt: { gte: startOfMonth() } },
    _sum: { inputTokens: true, outputTokens: true },
  });
  return (sum.inputTokens ?? 0) + (sum.outputTokens ?? 0);
}

export async function isBudgetSpent(db: Transaction, { id, monthlyTokens }: App): Promise<boolean> {
  return monthlyTokens !== null && (await tokensThisMonth(db, { appId: id })) >= monthlyTokens;
}

/** Returns the usage of each recent day, including days with no calls. */
export async function usageByDay(db: Transaction, appId: string): Promise<DayOfUsage[]> {
  const first = (Math.floor(Date.now() / DAY_MS) - CHARTED_DAYS + 1) * DAY_MS;
  const used = await db.$queryRaw<DayOfUsage[]>`
    SELECT to_char("createdAt" AT TIME ZONE 'UTC', 'YYYY-MM-DD') AS day, count(*)::int AS calls,
           sum("inputTokens")::float8 AS "inputTokens", sum("outputTokens")::float8 AS "outputTokens"
    FROM "Charge" WHERE "appId" = ${appId}::uuid AND "createdAt" >= ${new Date(first)}
    GROUP BY 1`;
  return Array.from({ length: CHARTED_DAYS }, (_, index) => {
    const day = new Date(first + index * DAY_MS).toISOString().slice(0, 10);
    return used.find((each) => each.day === day) ?? { day, calls: 0, inputTokens: 0, outputTokens: 0 };
  });
}
