import pg from "pg";
import { PLANNER_SETTINGS } from "../pooled-database";
import type { Send } from "./clients";

/** What a connection is like before Parlour has set anything. */
export interface Defaults {
  encoding: string;
  version: number;
  schema: string | null;
  timeZone: string;
  dateStyle: string;
  synchronousCommit: string;
  /** True if a pooler or proxy sits between Parlour and PostgreSQL. */
  proxied: boolean;
}

export async function defaultsOf(client: pg.Client): Promise<Defaults> {
  const { rows } = await client.query<Defaults>(
    `SELECT current_setting('server_encoding') AS encoding, current_setting('server_version_num')::int / 10000 AS version,
       current_schema() AS schema, current_setting('TimeZone') AS "timeZone", current_setting('DateStyle') AS "dateStyle",
       current_setting('synchronous_commit') AS "synchronousCommit", pg_backend_pid() IS DISTINCT FROM $1 AS proxied`,
    [Reflect.get(client, "processID")],
  );
  return rows[0] as Defaults;
}

export interface Session {
  defaults: Defaults;
  schema: string;
  /** True behind a transaction pooler, where each transaction may get a different connection that others also use. */
  pooled: boolean;
}

const KEEP_DURABLE =
  "SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off';";

const sqlOf = (command: string, settings: Record<string, string | number>): string =>
  Object.entries(settings)
    .map(([name, value]) => `${command} ${name} = ${value};`)
    .join(" ");

/** How each connection gets Parlour's settings: by SQL when it opens, or by a wrapper around its queries. */
export function sessionOf(
  { defaults, schema, pooled }: Session,
  limits: Record<string, number>,
): { onConnect: string; around: (send: Send) => Send } {
  const needed = { timezone: "'UTC'", datestyle: "ISO", search_path: pg.escapeIdentifier(schema) };
  if (!pooled) {
    return {
      onConnect: PLANNER_SETTINGS + sqlOf("SET", { ...needed, ...limits }) + KEEP_DURABLE,
      around: (send) => send,
    };
  }
  const durable = defaults.synchronousCommit !== "off";
  const begin = `BEGIN; ${sqlOf("SET LOCAL", { ...needed, ...limits, ...(!durable && { synchronous_commit: "on" }) })}`;
  const defaultsFit =
    durable &&
    defaults.schema === schema &&
    /^(Etc\/)?(UTC|GMT)$/.test(defaults.timeZone) &&
    defaults.dateStyle.startsWith("ISO");
  return { onConnect: "", around: (send) => withoutSessionState(send, begin, defaultsFit) };
}

/**
 * Leaves no state on a pooler's connection: no named statements, and settings only within a transaction. A single
 * statement is wrapped in a transaction only if the server's defaults do not fit.
 */
function withoutSessionState(send: Send, begin: string, defaultsFit: boolean): Send {
  let inTransaction = false;
  return async ({ name, ...query }) => {
    const opens = query.text.startsWith("BEGIN");
    if (inTransaction || opens) {
      inTransaction = !/(^|; )(COMMIT|ROLLBACK)$/.test(query.text);
      if (query.text === "BEGIN") return [await send({ text: begin })].flat()[0] as pg.QueryResult;
      if (opens) await send({ text: begin });
      return send(query);
    }
    if (defaultsFit) return send(query);
    await send({ text: begin });
    const result = await send(query).catch(async (error: unknown) => {
      await send({ text: "ROLLBACK" }).catch(() => undefined);
      throw error;
    });
    await send({ text: "COMMIT" });
    return result;
  };
}
