import type { Config } from "./config";
import type { Database } from "./database/database";
import { Hub } from "./hub";
import type { Log } from "./log";
import { Outbound } from "./outbound/outbound";
import { RateLimits } from "./rate-limits";
import { Keyring } from "./secrets/keyring";

/** What lives as long as the process, and knows nothing of rooms. */
export interface Platform {
  config: Config;
  log: Log;
  db: Database;
  keyring: Keyring;
  hub: Hub;
  limits: RateLimits;
  outbound: Outbound;
}

/** The parts that a function names, so that its signature says what it can touch. */
export type Uses<Part extends keyof Platform> = Pick<Platform, Part>;
