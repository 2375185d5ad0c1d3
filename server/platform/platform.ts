import type { Background } from "./background/background";
import type { Config } from "./config";
import type { Database } from "./database/database";
import { Hub } from "./hub";
import type { Log } from "./log";
import { Outbound } from "./outbound/outbound";
import { RateLimits } from "./rate-limits";
import { Keyring } from "./secrets/keyring";
import { StorageLimits } from "./storage/storage-limits";

/** The services that last as long as the process and know nothing about rooms. */
export interface Platform {
  config: Config;
  log: Log;
  db: Database;
  keyring: Keyring;
  hub: Hub;
  background: Background;
  limits: RateLimits;
  outbound: Outbound;
  storage: StorageLimits;
  /** Set only in a request's own copy of the services. It is the client whose writes the storage limits may refuse. */
  writer?: string;
}

/** The parts that a function names, so that its signature says what it can touch. */
export type Uses<Part extends keyof Platform> = Pick<Platform, Part>;
