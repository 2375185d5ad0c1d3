import type { AsApp } from "./app-access";
import type { UsageView } from "./hosted.types";
import { tokensThisMonth, usageByDay } from "./ledger";

/** A test key always gets zeros: tests cost nothing, and it must not see live usage. */
export async function readUsage({ services, app }: AsApp): Promise<UsageView> {
  if (app.keyIsTest) return { test: true, month: { total_tokens: 0, budget: null, remaining: null }, days: [] };
  const { prisma } = services.db;
  const { id: appId, monthlyTokens: budget } = app;
  const used = await tokensThisMonth(prisma, { appId });
  return {
    test: false,
    month: { total_tokens: used, budget, remaining: budget === null ? null : Math.max(0, budget - used) },
    days: (await usageByDay(prisma, appId)).map(({ day, calls, inputTokens, outputTokens }) => ({
      day,
      calls,
      input_tokens: inputTokens,
      output_tokens: outputTokens,
    })),
  };
}
