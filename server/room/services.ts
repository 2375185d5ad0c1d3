import { hearAccessChanges } from "../accounts/access-changes";
import { OverviewCache } from "../coordination/overview-cache";
import { RecentPages } from "./recent-pages";
import { SharedCommit } from "./shared-commit";
import type { Config } from "../platform/config";
import type { Database } from "../platform/database/database";
import { openDatabase } from "../platform/database/open-database";
import { Hub } from "../platform/hub";
import { Jobs } from "../platform/jobs";
import { KeyedQueue } from "../platform/keyed-queue";
import { createLog, type Log } from "../platform/log";
import { Outbound } from "../platform/outbound/outbound";
import { RateLimits } from "../platform/rate-limits";
import type { Keyring } from "../platform/secrets/keyring";
import { openKeyring } from "../platform/secrets/open-keyring";
import { Presence } from "./presence";
import { RoomCache } from "./room-cache";
import { Dispatcher } from "../webhooks/dispatcher";

/** All process-wide state. */
export interface Services {
  config: Config;
  log: Log;
  db: Database;
  keyring: Keyring;
  hub: Hub;
  jobs: Jobs;
  limits: RateLimits;
  rooms: RoomCache;
  /** Lines up this process's changes to each room. */
  roomQueue: KeyedQueue;
  sharedCommit: SharedCommit;
  recentPages: RecentPages;
  presence: Presence;
  overviews: OverviewCache;
  outbound: Outbound;
  webhooks: Dispatcher;
}
