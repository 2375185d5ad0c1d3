import pg from "pg";

const CONNECT_TIMEOUT_MS = 5_000;

/** The pool has one time-out for queueing and connecting alike. This gives connecting a shorter one. */
export class ImpatientClient extends pg.Client {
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
  const client = new ImpatientClient({ connectionString: url, query_timeout: 30_000 }).on("error", () => undefined);
  try {
    await client.connect();
    return await work(client);
  } finally {
    await client.end();
  }
}

export type Send = (query: pg.QueryConfig) => Promise<pg.QueryResult>;
type Callback = (error: unknown, result?: pg.QueryResult) => void;

/** Puts `around` in the way of a connection's queries, in each form that the pool and Prisma give them. */
export function interceptQueries(client: pg.Client, around: (send: Send) => Send): void {
  const send = around(client.query.bind(client));
  const query = (given: string | pg.QueryConfig, values?: unknown[], callback?: Callback): unknown => {
    const config = typeof given === "string" ? { text: given } : given;
    const pending = send(values ? { ...config, values } : config);
    return callback ? pending.then((result) => callback(undefined, result), callback) : pending;
  };
  Object.assign(client, { query });
}
