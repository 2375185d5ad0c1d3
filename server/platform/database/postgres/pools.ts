import type pg from "pg";
import { createPool } from "../pooled-database";
import { ClientWithConnectTimeout, interceptQueries, type Send } from "./clients";
import { sessionOf, type Session } from "./session";

/** We wait this much longer than PostgreSQL, whose timeout keeps the connection and shows that nothing was stored. */
const GRACE_MS = 1000;

/** A pooler reports its own failures as protocol violations. Only a real PostgreSQL error has `routine` set. */
function recodePoolerError(error: pg.DatabaseError): void {
  if (error.code === "08P01" && !error.routine) error.code = "08006";
}

function withDeadline(send: Send, ms: number, giveUp: () => void): Send {
  return async (query) => {
    let check: NodeJS.Immediate | undefined;
    // The event loop may have been blocked, so a reply that has already arrived is read before giving up.
    const timer = setTimeout(() => (check = setImmediate(giveUp)), ms);
    try {
      return await send(query);
    } catch (error) {
      recodePoolerError(error as pg.DatabaseError);
      throw error;
    } finally {
      clearTimeout(timer);
      clearImmediate(check);
    }
  };
}

/** The connections that serve requests and jobs. No statement on them outlasts `timeoutMs` by much. */
export function requestPool(connectionString: string, session: Session, timeoutMs: number): pg.Pool {
  const idle = new Set<pg.Client>();
  const giveUp = (silent: pg.Client): void => {
    // If one connection stops answering, as after a failover, the idle ones are usually dead too.
    for (const { connection } of [silent, ...idle]) {
      connection.stream.destroy(new Error("Connection terminated: the database did not answer in time"));
    }
  };
  // The second timeout frees the locks of a transaction whose connection we dropped without the server noticing.
  const limits = { statement_timeout: timeoutMs, idle_in_transaction_session_timeout: timeoutMs };
  const { onConnect, around } = sessionOf(session, limits);

  class Client extends ClientWithConnectTimeout {
    constructor(config?: pg.ClientConfig) {
      super(config);
      interceptQueries(this, (send) => around(withDeadline(send, timeoutMs + GRACE_MS, () => giveUp(this))));
    }
  }
  return createPool({ connectionString, Client }, onConnect)
    .on("release", (_, client) => idle.add(client))
    .on("acquire", (client) => idle.delete(client))
    .on("remove", (client) => idle.delete(client));
}

/** The pool for migrations and backups. It has no statement timeout, and closes its connections when idle. */
export function longRunningPool(connectionString: string, session: Session): pg.Pool {
  const { onConnect, around } = sessionOf(session, { statement_timeout: 0, idle_in_transaction_session_timeout: 0 });
  class Client extends ClientWithConnectTimeout {
    constructor(config?: pg.ClientConfig) {
      super(config);
      if (session.pooled) interceptQueries(this, around);
    }
  }
  return createPool({ connectionString, Client, idleTimeoutMillis: 500 }, onConnect);
}
