import { listenForAccessChanges } from "./accounts/access-changes";
import { turnJob } from "./agents/turn-job";
import { voicesHook } from "./agents/voices-hook";
import { appStatusHook } from "./apps/rooms/status-hook";
import { commentPlacesHook } from "./comments/places/stored-places";
import { copiesHook } from "./copies/keep-copies";
import { indexJob } from "./dashboard/search-index";
import { lapsedApprovalsHook } from "./documents/lapsed-approvals";
import { staleSignaturesHook } from "./documents/signatures";
import { domainsJob } from "./domains/domains-job";
import { memberDomainsHook } from "./domains/seat-domains";
import { discardJob } from "./files/discard-job";
import { noticeSender } from "./notices/send-notice";
import { noticesHook } from "./notices/notices-hook";
import { backupJob } from "./operator/daily-backups";
import { finishUpgrade } from "./operator/finish-upgrade";
import { pdfMailHook } from "./pdf/mail/pdf-mail-hook";
import { pdfMailJob } from "./pdf/mail/pdf-mail-job";
import { pdfJob } from "./pdf/pdf-job";
import { operatorsCredentials } from "./pdf/seal/seal-credentials";
import { Background } from "./platform/background/background";
import type { Config } from "./platform/config";
import { openDatabase } from "./platform/database/open-database";
import { Hub } from "./platform/hub";
import type { Job } from "./platform/jobs";
import { KeyedQueue } from "./platform/keyed-queue";
import { createLog } from "./platform/log";
import { realNetwork } from "./platform/outbound/network";
import { Outbound } from "./platform/outbound/outbound";
import { RateLimits } from "./platform/rate-limits";
import type { Keyring } from "./platform/secrets/keyring";
import { openKeyring } from "./platform/secrets/open-keyring";
import { StorageLimits } from "./platform/storage/storage-limits";
import { sweepJob } from "./retention/sweep";
import { RoomCache } from "./room/live/room-cache";
import { RecentPages } from "./room/log/recent-pages";
import { SharedCommit } from "./room/log/shared-commit";
import { Presence } from "./room/participants/presence";
import type { CommitHook, Services, Uses } from "./room/services";
import { sponsorOf } from "./seats/sponsors";
import { deliveryJob } from "./webhooks/dispatcher";
import { deliveriesHook } from "./webhooks/queue-deliveries";

// The one place where the features meet the room core.

/** Lapsed approvals and hosted voices may add lines, which change an app's status. Webhooks and notices hear of it all. */
const commitHooksOf = (keyring: Keyring): CommitHook[] => [
  memberDomainsHook,
  lapsedApprovalsHook,
  staleSignaturesHook,
  copiesHook,
  commentPlacesHook,
  voicesHook,
  appStatusHook(keyring),
  deliveriesHook,
  noticesHook,
  pdfMailHook(keyring),
];

export function jobsOf(services: Services): Job[] {
  const upkeep = {
    name: "database upkeep",
    everyMs: 30_000,
    run: () => services.db.runMaintenance().then(() => Infinity),
  };
  const turns = turnJob(services, (voice) => sponsorOf(services, voice));
  return [
    deliveryJob(services, noticeSender(services)),
    turns,
    pdfJob(services),
    pdfMailJob(services),
    sweepJob(services),
    discardJob(services),
    indexJob(services),
    domainsJob(services),
    backupJob(services),
    upkeep,
  ];
}

export async function openServices(config: Config): Promise<Services> {
  // A certificate that cannot seal a PDF stops the start.
  await operatorsCredentials(config);
  const log = createLog(config.logLevel);
  const db = await openDatabase(config);
  const keyring = await openKeyring(config, db);
  const hub = new Hub();
  const rooms = await RoomCache.open(db, hub, keyring);
  await listenForAccessChanges(db, hub);
  const services = {
    config,
    log,
    db,
    keyring,
    hub,
    background: new Background(log),
    limits: new RateLimits(config.rateLimits),
    storage: new StorageLimits(config),
    outbound: new Outbound(config.outboundAllowHosts, realNetwork(config.dnsServers)),
    rooms,
    roomQueue: new KeyedQueue(),
    sharedCommit: new SharedCommit(db, rooms),
    recentPages: new RecentPages(db),
    presence: new Presence(db, rooms, log),
    commitHooks: commitHooksOf(keyring),
    // Each write copies the services to name its writer. V8 copies far faster when that adds no key.
    writer: undefined,
  };
  await finishUpgrade(services);
  return services;
}

export async function closeServices({ presence, db }: Uses<"presence" | "db">): Promise<void> {
  await presence.close();
  await db.close();
}
