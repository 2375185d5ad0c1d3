import type { AgentTemplate } from "../platform/database/generated/client";
import { quoted } from "../platform/names";
import { Refusal } from "../platform/refusal";
import { homeOf, type AsApp } from "./app-access";
import { lockApp } from "./change-app";
import type { AgentRequest } from "./hosted-requests.types";
import type { AgentView } from "./hosted.types";
import { APP_LIMITS } from "./limits";

/** `replaces` is the `updated_at` that a page showed, or null where it showed no such template. */
type Saving = AgentRequest & { replaces?: string | null };

function viewOf({ key, name, instructions, createdAt, updatedAt }: AgentTemplate): AgentView {
  return { key, name, instructions, created_at: createdAt.toISOString(), updated_at: updatedAt.toISOString() };
}

const notFound = (key: string): Refusal => new Refusal("agent_not_found", `The app has no template ${quoted(key)}.`);

function refuseIfStale(held: AgentTemplate | null, { key, name, instructions, replaces }: Saving): void {
  const isRetry = held?.name === name && held.instructions === instructions;
  if (!held || isRetry || held.updatedAt.toISOString() === replaces) return;
  if (replaces === null) throw new Refusal("stale_template", "`key` is in use by another template.", { field: "key" });
  throw new Refusal("stale_template", `The template ${quoted(key)} has been changed since you opened it.`);
}

/** Open rooms keep their own copy of the instructions, so saving does not affect them. */
export function saveTemplate({ services, app }: AsApp, saving: Saving): Promise<{ agent: AgentView; isNew: boolean }> {
  const { key, name, instructions } = saving;
  const [home, now] = [homeOf(app), new Date()];
  return services.db.prisma.$transaction(async (tx) => {
    await lockApp(tx, app.id);
    if (saving.replaces !== undefined)
      refuseIfStale(await tx.agentTemplate.findFirst({ where: { ...home, key } }), saving);
    const saved = await tx.agentTemplate.findMany({ where: home, select: { key: true } });
    const isNew = !saved.some((each) => each.key === key);
    if (isNew && saved.length >= APP_LIMITS.templatesPerApp) {
      throw new Refusal("too_many_agents", `An app may have ${APP_LIMITS.templatesPerApp} templates.`);
    }
    const update = { name, instructions, updatedAt: now };
    const create = { ...update, ...home, key, createdAt: now };
    return {
      agent: viewOf(await tx.agentTemplate.upsert({ where: { appId_isTest_key: { ...home, key } }, create, update })),
      isNew,
    };
  });
}

export async function listTemplates({ services, app }: AsApp): Promise<{ agents: AgentView[] }> {
  const saved = await services.db.prisma.agentTemplate.findMany({ where: homeOf(app), orderBy: { key: "asc" } });
  return { agents: saved.map(viewOf) };
}

export async function findTemplate({ services, app }: AsApp, key: string): Promise<AgentView> {
  const template = await services.db.prisma.agentTemplate.findFirst({ where: { ...homeOf(app), key } });
  if (!template) throw notFound(key);
  return viewOf(template);
}

export async function deleteTemplate({ services, app }: AsApp, key: string): Promise<{ deleted: true }> {
  const { count } = await services.db.prisma.agentTemplate.deleteMany({ where: { ...homeOf(app), key } });
  if (count === 0) throw notFound(key);
  return { deleted: true };
}
