import pg from "pg";
import type { Config } from "../../config";
import { StartupError } from "../../startup-error";
import type { Engine } from "../pooled-database";
import { ClientWithConnectTimeout, withClient } from "./clients";
import { canListen, keepListening, keepPolling } from "./keep-listening";
import { longRunningPool, requestPool } from "./pools";
import { defaultsOf, type Defaults } from "./session";
import { negotiateTls, parametersOf } from "./tls";

const OLDEST_VERSION = 15;

const DIRECT_URL_MISSING =
  "DATABASE_URL leads to a pooler in transaction mode, and DATABASE_DIRECT_URL is missing. Set it to PostgreSQL's own " +
  "address. Until then Parlour polls, and what another instance stores arrives up to a second late.";

const failStartFor =
  (setting: string) =>
  (error: unknown): never => {
    if (error instanceof StartupError) throw error;
    // A host with several addresses fails with an error that has a code and no message.
    const { message, code } = error as NodeJS.ErrnoException;
    throw new StartupError(`${setting} does not lead to a usable database: ${message || code}.`);
  };

async function connectAndCheck(
  setting: string,
  given: string,
  dataDir: string,
): Promise<{ url: string; defaults: Defaults }> {
  const look = (url: string): Promise<Defaults> => withClient(url, defaultsOf);
  const { url, seen: defaults } = await negotiateTls({ setting, url: given, dataDir }, look).catch(
    failStartFor(setting),
  );
  const { version, encoding } = defaults;
  if (version < OLDEST_VERSION) {
    throw new StartupError(`${setting} names PostgreSQL ${version}, and Parlour needs ${OLDEST_VERSION} or later.`);
  }
  if (encoding !== "UTF8") {
    throw new StartupError(`${setting} names a database in ${encoding}: create one with ENCODING 'UTF8'.`);
  }
  return { url, defaults };
}

/** The schema that `?schema=` names, which is made if it is missing, or else the first on the role's search path. */
async function chooseSchema(
  client: pg.Client,
  { wanted, usual }: { wanted: string | null; usual: string | null },
): Promise<string> {
  if (!wanted || wanted === usual) {
    if (usual) return usual;
    throw new StartupError("DATABASE_URL names a role with no schema on its search path: add ?schema=parlour.");
  }
  // Even IF NOT EXISTS needs the right to create. The lock is for instances that start together.
  if (!(await client.query("SELECT FROM pg_namespace WHERE nspname = $1", [wanted])).rowCount) {
    await client.query(
      `SELECT pg_advisory_xact_lock(hashtext('parlour schema')); CREATE SCHEMA IF NOT EXISTS ${pg.escapeIdentifier(wanted)}`,
    );
  }
  return wanted;
}

export async function openPostgres(databaseUrl: string, config: Config): Promise<Engine> {
  const { databaseDirectUrl, databaseTimeoutMs, dataDir } = config;
  const main = await connectAndCheck("DATABASE_URL", databaseUrl, dataDir);
  const direct = databaseDirectUrl ? await connectAndCheck("DATABASE_DIRECT_URL", databaseDirectUrl, dataDir) : main;
  const canReceive =
    (direct === main && !main.defaults.proxied) ||
    (await canListen(direct.url, main.url).catch(failStartFor("DATABASE_URL")));
  if (!canReceive && direct !== main) {
    throw new StartupError(
      "DATABASE_DIRECT_URL must lead to DATABASE_URL's database, and past any transaction pooler.",
    );
  }
  if (!canReceive) console.warn(DIRECT_URL_MISSING);

  const choice = { wanted: parametersOf(databaseUrl).get("schema"), usual: main.defaults.schema };
  const schema = await withClient(direct.url, (client) => chooseSchema(client, choice)).catch(
    failStartFor("DATABASE_URL"),
  );
  const pooled = direct === main ? !canReceive : main.defaults.proxied;
  const pool = longRunningPool(direct.url, { defaults: direct.defaults, schema, pooled: !canReceive });
  const requests = requestPool(main.url, { defaults: main.defaults, schema, pooled }, databaseTimeoutMs);
  const newClient = (): ClientWithConnectTimeout => new ClientWithConnectTimeout({ connectionString: direct.url });
  const stops: (() => Promise<void>)[] = [];
  return {
    pool,
    requests,
    schema,
    shared: true,
    async listen(channel, listener) {
      stops.push(
        canReceive ? await keepListening(newClient, channel, listener, databaseTimeoutMs) : keepPolling(listener),
      );
    },
    runMaintenance: () => Promise.resolve(),
    async close() {
      await Promise.all([pool.end(), requests.end(), ...stops.map((stop) => stop())]);
    },
  };
}
