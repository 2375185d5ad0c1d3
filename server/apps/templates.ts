import type { AgentTemplate } from "../platform/database/generated/client";
import { quoted } from "../platform/names";
import { Refusal } from "../platform/refusal";
import { homeOf, type AsApp } from "./app-access";
import { lockApp } from "./change-app";
import type { AgentRequest } from "./hosted-requests.types";
import type { AgentView } from "./hosted.types";
import { APP_LIMITS } from "./limits";

function viewOf({ key, name, instructions, createdAt, updatedAt }: AgentTemplate): AgentView {
  return { key, name, instructions, created_at: createdAt.toISOString(), updated_at: updatedAt.toISOString() };
}

const notFound = (key: string): Refusal => new Refusal("agent_not_found", `The app has no template ${quoted(key)}.`);

/** Open rooms have their own copies, and are not changed. */
export function saveTemplate(
  { services, app }: AsApp,
  { key, name, instructions }: AgentRequest,
): Promise<{ agent: AgentView; isNew: boolean }> {
  const [home, now] = [homeOf(app), new Date()];
  return services.db.prisma.$transaction(async (tx) => {
    await lockApp(tx, app.id);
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
