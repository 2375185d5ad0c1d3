import pg from "pg";
import { StartupError } from "../../startup-error";

/** The schema that `?schema=` names, which is made if it is missing, or else the first on the role's search path. */
export async function chooseSchema(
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
