import pg from "pg";
import { Keyring } from "../../secrets/keyring";
import { fingerprintOf } from "../../secrets/open-keyring";
import { StartupError } from "../../startup-error";
import { SCHEMA_WAS_CHOSEN } from "../migrate";

/** Early releases ignored `?schema=`. The tables that they made elsewhere, with this key, are still the ones meant. */
async function hasEarlyTables(client: pg.Client, wanted: string, secretKey: string): Promise<boolean> {
  const { rowCount } = await client.query(
    `SELECT FROM pg_class WHERE oid = to_regclass('"Installation"') AND has_table_privilege(oid, 'SELECT')
       AND obj_description(to_regclass('_prisma_migrations'), 'pg_class') IS DISTINCT FROM $2
       AND NOT EXISTS (SELECT FROM pg_tables WHERE schemaname = $1 AND tablename = 'Installation')`,
    [wanted, SCHEMA_WAS_CHOSEN],
  );
  if (!rowCount) return false;
  const fingerprint = fingerprintOf(new Keyring(secretKey));
  return Boolean(
    (await client.query(`SELECT FROM "Installation" WHERE "keyFingerprint" = $1`, [fingerprint])).rowCount,
  );
}

/** The schema that `?schema=` names, which is made if it is missing, or else the first on the role's search path. */
export async function chooseSchema(
  client: pg.Client,
  { wanted, usual, secretKey }: { wanted: string | null; usual: string | null; secretKey: string },
): Promise<string> {
  if (!wanted || wanted === usual) {
    if (usual) return usual;
    throw new StartupError("DATABASE_URL names a role with no schema on its search path: add ?schema=parlour.");
  }
  if (usual && (await hasEarlyTables(client, wanted, secretKey))) {
    console.warn(`DATABASE_URL names the schema ${wanted}, but Parlour's data is in ${usual}, which stays in use.`);
    return usual;
  }
  // Even IF NOT EXISTS needs the right to create. The lock is for instances that start together.
  if (!(await client.query("SELECT FROM pg_namespace WHERE nspname = $1", [wanted])).rowCount) {
    await client.query(
      `SELECT pg_advisory_xact_lock(hashtext('parlour schema')); CREATE SCHEMA IF NOT EXISTS ${pg.escapeIdentifier(wanted)}`,
    );
  }
  return wanted;
}
