import pg from "pg";
import { StartupError } from "../startup-error";
import { keepListening } from "./keep-listening";
import { createPool, type Engine } from "./pooled-database";

const CONNECT_TIMEOUT_MS = 5_000;
const OLDEST_VERSION = 15;

const SESSION_SETTINGS = `
  SET TIME ZONE 'UTC';
  SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'`;

/** The pool has one time-out for queueing and connecting alike. This gives connecting a shorter one. */
class ImpatientClient extends pg.Client {
  constructor(config?: pg.ClientConfig) {
    super({ ...config, connectionTimeoutMillis: CONNECT_TIMEOUT_MS });
  }
}

export async function openPostgres(connectionString: string): Promise<Engine> {
  const config = {
    connectionString,
    application_name: "parlour",
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
  };
  await checkServer(config);
  const pool = createPool({ ...config, Client: ImpatientClient }, SESSION_SETTINGS);
  const stops: (() => Promise<void>)[] = [];
  return {
    pool,
    shared: true,
    async listen(channel, listener) {
      stops.push(await keepListening(() => new ImpatientClient(config), channel, listener));
    },
    tidy: () => Promise.resolve(),
    async close() {
      await Promise.all([pool.end(), ...stops.map((stop) => stop())]);
    },
  };
}

async function checkServer(config: pg.ClientConfig): Promise<void> {
  const { encoding, version } = await describeServer(config).catch((error: unknown) => {
    // A host with several addresses fails with an error that has a code and no message.
    const { message, code } = error as NodeJS.ErrnoException;
    throw new StartupError(`DATABASE_URL does not lead to a usable database: ${message || code}.`);
  });
  if (version < OLDEST_VERSION) {
    throw new StartupError(`DATABASE_URL names PostgreSQL ${version}, and Parlour needs ${OLDEST_VERSION} or later.`);
  }
  if (encoding !== "UTF8") {
    throw new StartupError(`DATABASE_URL names a database in ${encoding}: create one with ENCODING 'UTF8'.`);
  }
}

interface ServerFacts {
  encoding: string;
  version: number;
}

async function describeServer(config: pg.ClientConfig): Promise<ServerFacts> {
  const client = new ImpatientClient(config).on("error", () => undefined);
  try {
    await client.connect();
    const { rows } = await client.query<ServerFacts>(
      "SELECT current_setting('server_encoding') AS encoding, current_setting('server_version_num')::int / 10000 AS version",
    );
    return rows[0] as ServerFacts;
  } finally {
    await client.end();
  }
}
