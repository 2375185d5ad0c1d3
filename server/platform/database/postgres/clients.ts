import pg from "pg";

const CONNECT_TIMEOUT_MS = 5_000;

/** The pool uses one timeout for both queueing and connecting. This client has a shorter one for connecting. */
export class ClientWithConnectTimeout extends pg.Client {
  constructor(config?: pg.ClientConfig) {
    super({
      ...config,
      application_name: "parlour",
      keepAlive: true,
      keepAliveInitialDelayMillis: 10_000,
      connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    });
  }
}

/** Lends `work` a connection of its own, for the checks at the start. */
export async function withClient<Result>(url: string, work: (client: pg.Client) => Promise<Result>): Promise<Result> {
  const client = new ClientWithConnectTimeout({ connectionString: url, query_timeout: 30_000 }).on(
    "error",
    () => undefined,
  );
  try {
    await client.connect();
    return await work(client);
  } finally {
    await client.end();
  }
}

export type Send = (query: pg.QueryConfig) => Promise<pg.QueryResult>;
type Callback = (error: unknown, result?: pg.QueryResult) => void;

/** Wraps every query of a connection in `around`, whichever call signature the pool or Prisma uses. */
export function interceptQueries(client: pg.Client, around: (send: Send) => Send): void {
  const send = around(client.query.bind(client));
  const query = (given: string | pg.QueryConfig, values?: unknown[], callback?: Callback): unknown => {
    const config = typeof given === "string" ? { text: given } : given;
    const pending = send(values ? { ...config, values } : config);
    return callback ? pending.then((result) => callback(undefined, result), callback) : pending;
  };
  Object.assign(client, { query });
}
