import type { Sponsor } from "../agents/sponsor";
import type { Voice } from "../agents/voices";
import type { Uses } from "../room/services";
import { modelOf } from "./app-model";
import { BUDGET_SPENT, charge, isBudgetSpent } from "./ledger";

export async function appSponsor(
  services: Uses<"config" | "db" | "keyring">,
  { appId, roomId }: Pick<Voice, "appId" | "roomId">,
): Promise<Sponsor | null> {
  const { prisma } = services.db;
  const app = appId && (await prisma.app.findUnique({ where: { id: appId } }));
  if (!app) return null;
  const model = modelOf(services, app);
  return {
    appName: app.name,
    model,
    spentBudget: (await isBudgetSpent(prisma, app)) ? BUDGET_SPENT : null,
    async charge(tx, usage) {
      const data = { inputTokens: { increment: usage.inputTokens }, outputTokens: { increment: usage.outputTokens } };
      await tx.hostedRoom.updateMany({ where: { roomId }, data });
      await charge(tx, { app, roomId, model: model?.name ?? "", ...usage });
    },
  };
}
