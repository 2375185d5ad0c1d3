import { randomUUID } from "node:crypto";
import type { Transaction } from "../platform/database/database";
import type { Prisma, WebhookEndpoint } from "../platform/database/generated/client";
import { Refusal } from "../platform/refusal";
import type { Uses } from "../room/services";
import { disableEndpoints } from "./disable-endpoints";
import { WEBHOOK_LIMITS } from "./limits";
import { bothSpellingsOf, newSecret, overlappingIn, encryptTarget, targetOf, unredacted } from "./target";
import { webhookViewOf } from "./views";
import type { WebhookFields } from "./webhook.inputs";
import type { IssuedWebhook, WebhookView } from "./webhook.types";

/** An endpoint that the caller may change, locked in `tx`. */
export interface LockedEndpoint {
  services: Uses<"keyring" | "outbound">;
  tx: Transaction;
  endpoint: WebhookEndpoint;
  /** The member who is making the change. */
  memberId?: string;
}

type Home = Pick<WebhookEndpoint, "byOwner" | "origin" | "makerId"> &
  ({ roomId: string; seatId: string | null } | { appId: string; isTest: boolean });

const distinct = (values: string[]): string[] => [...new Set(values)];

function checkedUrl({ outbound }: Uses<"outbound">, href: string): string {
  const url = new URL(href);
  outbound.refuseIfBarred(url, "url");
  return url.href;
}

/** A field that was left out becomes undefined, which Prisma ignores. */
function columnsOf({
  format,
  prompt,
  events,
  exclude_authors,
  mentions,
  wake,
}: WebhookFields): Partial<WebhookEndpoint> {
  return {
    onlyAddressed: wake && wake === "addressed",
    format,
    prompt,
    events: events && distinct(events),
    excludeAuthors: exclude_authors && distinct(exclude_authors.map((name) => name.toLowerCase())),
    mentions: mentions === null ? [] : mentions && distinct(mentions.map((name) => name.replace(/^@(?=.)/, ""))),
  };
}

export async function createEndpoint(
  services: Uses<"keyring" | "outbound">,
  tx: Transaction,
  home: Home,
  fields: WebhookFields & { url: string },
): Promise<IssuedWebhook> {
  const { keyring } = services;
  const target = { url: checkedUrl(services, fields.url), secret: newSecret(), headers: fields.headers ?? {} };
  const columns = columnsOf({
    ...fields,
    events: fields.events ?? ["message.created"],
    exclude_authors: fields.exclude_authors ?? [],
    mentions: fields.mentions ?? [],
  });
  const endpoint = await tx.webhookEndpoint.create({
    data: {
      ...columns,
      ...home,
      id: randomUUID(),
      encryptedTarget: encryptTarget(keyring, target),
      createdAt: new Date(),
    },
  });
  return { ...bothSpellingsOf(target.secret), webhook: await webhookViewOf(keyring, tx, endpoint) };
}

async function save(
  { services, tx, endpoint }: LockedEndpoint,
  data: Prisma.WebhookEndpointUncheckedUpdateInput,
): Promise<WebhookView> {
  return webhookViewOf(services.keyring, tx, await tx.webhookEndpoint.update({ where: { id: endpoint.id }, data }));
}

export function updateEndpoint(locked: LockedEndpoint, fields: WebhookFields): Promise<WebhookView> {
  const { keyring } = locked.services;
  const { format } = locked.endpoint;
  const old = targetOf(keyring, locked.endpoint);
  const meant = fields.url ? unredacted(fields.url, old.url, format) : old.url;
  const url = meant === old.url ? meant : checkedUrl(locked.services, meant);
  const isSpelledOut = fields.url && new URL(fields.url).pathname === new URL(url).pathname;
  if (fields.format === "json" && format !== "json" && !isSpelledOut) {
    const message = "`url` must be given in full for the format `json`, because lists then show its path.";
    throw new Refusal("invalid_request", message, { field: "url" });
  }
  // Headers are dropped when the origin changes, or an editor could send someone else's credentials to their own host.
  const keptHeaders = new URL(url).origin === new URL(old.url).origin ? old.headers : {};
  const encryptedTarget = encryptTarget(keyring, { ...old, url, headers: fields.headers ?? keptHeaders });
  return save(locked, {
    ...columnsOf(fields),
    encryptedTarget,
    ...(url !== old.url && { quietUntil: null, makerId: locked.memberId ?? null }),
  });
}

/** Earlier secrets that still sign are kept, so that repeating a rotation after a lost reply breaks no receiver. */
export async function rotateSecret(locked: LockedEndpoint, overlapSeconds?: number | null): Promise<IssuedWebhook> {
  const { keyring } = locked.services;
  const old = targetOf(keyring, locked.endpoint);
  const end = Date.now() + (overlapSeconds ?? 0) * 1000;
  const earlier = [{ secret: old.secret, until: end }, ...overlappingIn(old)]
    .slice(0, overlapSeconds ? WEBHOOK_LIMITS.earlierSecrets : 0)
    .map(({ secret, until }) => ({ secret, until: Math.min(until, end) }));
  const target = { ...old, secret: newSecret(), earlier };
  return {
    ...bothSpellingsOf(target.secret),
    webhook: await save(locked, { encryptedTarget: encryptTarget(keyring, target) }),
  };
}

export async function setEnabled(locked: LockedEndpoint, enabled: boolean): Promise<WebhookView> {
  if (!enabled) await disableEndpoints(locked.tx, { id: locked.endpoint.id });
  // An endpoint that is switched on again gets a whole new day to succeed.
  return save(
    locked,
    enabled && locked.endpoint.disabledAt ? { disabledAt: null, failureStartedAt: null, quietUntil: null } : {},
  );
}
