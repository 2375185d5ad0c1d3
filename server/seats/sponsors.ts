import type { Account } from "../accounts/authenticate";
import type { Model } from "../agents/model/model.types";
import type { Sponsor } from "../agents/sponsor";
import type { VoiceState } from "../agents/voices";
import { chooseModel, modelOf } from "../apps/app-model";
import { appSponsor } from "../apps/app-sponsor";
import { tokensThisMonth } from "../apps/ledger";
import { Refusal } from "../platform/refusal";
import type { Uses } from "../room/services";
import type { Context } from "../room/trpc";
import type { Payer, VoiceSettings } from "./give-voice";
import type { ModelChoices } from "./seat.types";

/** The most of the guests' monthly budget that one room, and one client, may use. */
const SHARES = { room: 0.1, client: 0.2 };

type Sponsoring = Uses<"config" | "db" | "keyring">;

const guestModelOf = ({ config }: Uses<"config">): Model | null =>
  config.guestModelTokens > 0 ? chooseModel({ config }, null) : null;

async function spentGuestBudget(
  { config, db }: Uses<"config" | "db">,
  { roomId, clientHash }: VoiceState,
): Promise<string | null> {
  const guests = { clientHash: { not: null } };
  const budgets = [
    ["The guests' token budget", guests, 1],
    ["This room's share of the guests' tokens", { ...guests, roomId }, SHARES.room],
    ["This guest's share of the guests' tokens", { clientHash }, SHARES.client],
  ] as const;
  for (const [name, charges, share] of budgets) {
    if ((await tokensThisMonth(db.prisma, charges)) >= config.guestModelTokens * share)
      return `${name} for this month is spent.`;
  }
  return null;
}

/** A voice runs on its app or, with none, on what the operator lends to guests. */
export async function sponsorOf(services: Sponsoring, voice: VoiceState): Promise<Sponsor | null> {
  if (voice.appId) return appSponsor(services, voice);
  const { roomId, clientHash } = voice;
  const model = guestModelOf(services);
  return {
    appName: null,
    model,
    spentBudget: model && (await spentGuestBudget(services, voice)),
    async charge(tx, usage) {
      await tx.charge.createMany({
        data: { roomId, clientHash, model: model?.name ?? "", ...usage, createdAt: new Date() },
      });
    },
  };
}

export async function modelChoicesOf(services: Sponsoring, account: Account | null): Promise<ModelChoices> {
  const organizationId = { in: account?.memberships.map((membership) => membership.organizationId) ?? [] };
  const apps = account
    ? await services.db.prisma.app.findMany({ where: { organizationId }, orderBy: { createdAt: "asc" } })
    : [];
  return {
    serverModel: guestModelOf(services)?.name ?? null,
    apps: apps.flatMap((app) => {
      const model = modelOf(services, app);
      return model ? { appId: app.id, name: app.name, model: model.name } : [];
    }),
  };
}

/** A model's provider sees the brief, so a person can choose only the server's or one of their own organization's. */
export async function choosePayer({ services, account, client }: Context, settings: VoiceSettings): Promise<Payer> {
  const guest = { appId: null, clientHash: services.keyring.hash(`client ${client}`) };
  // A remote agent brings its own model.
  if ("url" in settings) return guest;
  const { appId, mandate } = settings;
  const { serverModel, apps } = await modelChoicesOf(services, account);
  if (appId) {
    const app = apps.find((each) => each.appId === appId.toLowerCase());
    if (app) return { appId: app.appId, clientHash: null };
    throw new Refusal("app_not_found", "Your organizations have no app with this id that has a model.", {
      field: "hosted.appId",
    });
  }
  // The bargainer needs no model.
  if (serverModel ?? mandate) return guest;
  const names = `${services.config.model ? "" : "MODEL_NAME, MODEL_BASE_URL and "}GUEST_MODEL_TOKENS`;
  const message = `This server lends no model to guests. Its operator can set ${names}.`;
  const hint = "Speak yourself, send your own agent, or give `hosted.appId` with your organization's sign-in or token.";
  throw new Refusal("model_not_configured", message, { field: "hosted" }, hint);
}
