import type pg from "pg";
import { createPool } from "../pooled-database";
import { ImpatientClient, interceptQueries, type Send } from "./clients";
import { sessionOf, type Session } from "./session";

/** PostgreSQL's own time-out comes first, because it keeps the connection and tells that nothing was stored. */
const GRACE_MS = 1000;

/** A pooler gives all its own failures the code of a protocol violation. Only PostgreSQL names the routine. */
function recodePoolerError(error: pg.DatabaseError): void {
  if (error.code === "08P01" && !error.routine) error.code = "08006";
}

function withDeadline(send: Send, ms: number, giveUp: () => void): Send {
  return async (query) => {
    let check: NodeJS.Immediate | undefined;
    // If it was this process that stood still, the answer is read before the check.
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
    // What silenced one connection, such as a failover, has usually silenced the idle ones too.
    for (const { connection } of [silent, ...idle]) {
      connection.stream.destroy(new Error("Connection terminated: the database did not answer in time"));
    }
  };
  // The second frees the locks of a transaction whose connection was given up unheard.
  const limits = { statement_timeout: timeoutMs, idle_in_transaction_session_timeout: timeoutMs };
  const { onConnect, around } = sessionOf(session, limits);

  class Client extends ImpatientClient {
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

/** For migrations and backups, which take as long as they take. It holds no connection in between. */
export function patientPool(connectionString: string, session: Session): pg.Pool {
  const { onConnect, around } = sessionOf(session, { statement_timeout: 0, idle_in_transaction_session_timeout: 0 });
  class Client extends ImpatientClient {
    constructor(config?: pg.ClientConfig) {
      super(config);
      if (session.pooled) interceptQueries(this, around);
    }
  }
  return createPool({ connectionString, Client, idleTimeoutMillis: 500 }, onConnect);
}
