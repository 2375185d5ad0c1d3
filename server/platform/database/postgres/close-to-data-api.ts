import type pg from "pg";

/** The roles that Supabase's HTTP API gives to visitors. It grants them every new table in `public` by default. */
const VISITOR_ROLES = ["anon", "authenticated"];

const NEW_NAME = /\b(?:CREATE [A-Z ]*?(?:TABLE|VIEW|SEQUENCE)(?: IF NOT EXISTS)?|RENAME TO)\s+"?(\w+)/gi;

/** Builds the SQL that revokes visitors' rights on each of the named tables and their sequences. */
const REVOKE_STATEMENTS = `
  WITH visitor AS (SELECT oid, rolname FROM pg_roles WHERE rolname = ANY ($1) AND rolname <> current_user),
  ours AS (SELECT oid FROM pg_class WHERE relnamespace = to_regnamespace(quote_ident(current_schema())) AND relname = ANY ($2))
  SELECT format('REVOKE ALL ON %s FROM PUBLIC, %s;', oid::regclass, (SELECT string_agg(quote_ident(rolname), ', ') FROM visitor))
    || CASE WHEN relkind = 'r' AND NOT relrowsecurity
         THEN format('ALTER TABLE %s ENABLE ROW LEVEL SECURITY;', oid::regclass) ELSE '' END AS sql
  FROM pg_class
  WHERE oid IN (
      SELECT oid FROM ours UNION
      SELECT objid FROM pg_depend WHERE classid = 'pg_class'::regclass AND refobjid IN (SELECT oid FROM ours))
    AND pg_has_role(relowner, 'USAGE')
    AND EXISTS (SELECT FROM aclexplode(relacl), visitor WHERE grantee IN (0, visitor.oid))`;

/**
 * Revokes the access of Supabase's visitors to the tables that these migrations made. Other tables may belong to
 * another program, and are left alone. Row-level security with no policy keeps ours closed even if access is granted
 * again. It does not restrict Parlour, which owns the tables.
 */
export async function closeToDataApi(client: pg.ClientBase, scripts: string[]): Promise<void> {
  const names = scripts.flatMap((sql) => [...sql.matchAll(NEW_NAME)].map(([, name]) => name));
  const { rows } = await client.query<{ sql: string }>(REVOKE_STATEMENTS, [
    VISITOR_ROLES,
    [...names, "_prisma_migrations"],
  ]);
  if (rows.length > 0) await client.query(rows.map(({ sql }) => sql).join(""));
}
