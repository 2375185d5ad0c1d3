import type { Sponsor } from "../agents/sponsor";
import type { VoiceState } from "../agents/voices";
import type { Edit } from "../room/changes/change-room";
import type { Uses } from "../room/services";
import { modelOf } from "./app-model";
import { BUDGET_SPENT, charge, isBudgetSpent } from "./ledger";
import { nextInScript } from "./rooms/script";

/** A test room runs on a script and never gets a model, so it costs nothing. */
export async function appSponsor(
  services: Uses<"config" | "db" | "keyring">,
  { appId, roomId, seatId }: Pick<VoiceState, "appId" | "roomId" | "seatId">,
): Promise<Sponsor | null> {
  const { prisma } = services.db;
  const app = appId && (await prisma.app.findUnique({ where: { id: appId } }));
  if (!app) return null;
  if (await prisma.room.count({ where: { id: roomId, isTest: true } })) {
    const script = (edit: Edit): Promise<string> => nextInScript(services.keyring, edit, seatId);
    return { appName: app.name, model: null, spentBudget: null, script, charge: () => Promise.resolve() };
  }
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
