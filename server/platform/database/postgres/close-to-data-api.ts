import type pg from "pg";

/** The roles that Supabase's HTTP API gives to visitors. It grants them every new table in `public` by default. */
const VISITOR_ROLES = ["anon", "authenticated"];

const NEW_NAME = /\b(?:CREATE [A-Z ]*?(?:TABLE|VIEW|SEQUENCE)(?: IF NOT EXISTS)?|RENAME TO)\s+"?(\w+)/gi;

/** For each of the named tables, and each of their sequences, that a visitor has a right to: the SQL that ends that. */
const CLOSINGS = `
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
 * Takes the tables that these migrations made away from Supabase's visitors. Other tables in the schema may be another
 * program's, and stay as they are. Row-level security with no policy keeps ours closed if someone grants them again,
 * and does not bind Parlour, which owns them.
 */
export async function closeToDataApi(client: pg.ClientBase, scripts: string[]): Promise<void> {
  const names = scripts.flatMap((sql) => [...sql.matchAll(NEW_NAME)].map(([, name]) => name));
  const { rows } = await client.query<{ sql: string }>(CLOSINGS, [VISITOR_ROLES, [...names, "_prisma_migrations"]]);
  if (rows.length > 0) await client.query(rows.map(({ sql }) => sql).join(""));
}
