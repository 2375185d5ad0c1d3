import { hearAccessChanges } from "./accounts/access-changes";
import { OverviewCache } from "./coordination/overview-cache";
import { RecentPages } from "./room/recent-pages";
import { SharedCommit } from "./room/shared-commit";
import type { Config } from "./platform/config";
import type { Database } from "./platform/database/database";
import { openDatabase } from "./platform/database/open-database";
import { Hub } from "./platform/hub";
import { Jobs } from "./platform/jobs";
import { KeyedQueue } from "./platform/keyed-queue";
import { createLog, type Log } from "./platform/log";
import { Outbound } from "./platform/outbound/outbound";
import { RateLimits } from "./platform/rate-limits";
import type { Keyring } from "./platform/secrets/keyring";
import { openKeyring } from "./platform/secrets/open-keyring";
import { Presence } from "./room/presence";
import { RoomCache } from "./room/room-cache";
import { Dispatcher } from "./webhooks/dispatcher";

import type { Services } from "./room/services";

export async function openServices(config: Config): Promise<Services> {
  const log = createLog(config.logLevel);
  const db = await openDatabase(config);
  const keyring = await openKeyring(config, db);
  const hub = new Hub();
  const rooms = await RoomCache.open(db, hub);
  await hearAccessChanges(db, hub);
  // pg-boss fails if another instance creates its schema at the same moment.
  const jobs = await db.takingTurns(() => Jobs.start(db, log));
  return {
    config,
    log,
    db,
    keyring,
    hub,
    jobs,
    limits: new RateLimits(config.rateLimits),
    rooms,
    roomQueue: new KeyedQueue(),
    sharedCommit: new SharedCommit(db, rooms),
    recentPages: new RecentPages(db),
    presence: new Presence(db, rooms, log),
    overviews: new OverviewCache(),
    outbound: new Outbound(config.outboundAllowHosts),
    webhooks: new Dispatcher(jobs),
  };
}

export async function closeServices({ webhooks, jobs, presence, db }: Services): Promise<void> {
  await webhooks.stop();
  await jobs.stop();
  await presence.close();
  await db.close();
}
