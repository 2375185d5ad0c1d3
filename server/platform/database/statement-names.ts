/** Each prepared statement takes memory on every connection, for as long as that stays open. */
const MOST_NAMES = 500;

/** A list of values or of rows gives a new text for each length, and few of those texts come again. */
const HAS_LIST = /\bIN \(\$\d+,|\$\d+\), ?\(\$/;

/**
 * Gives a function that names SQL texts, so that the database parses and plans each only once per connection. That is
 * most of what a small query costs. A text with an empty name is not kept.
 */
export function statementNamer(): (query: { sql: string }) => string {
  const names = new Map<string, string>();
  return ({ sql }) => {
    const known = names.get(sql);
    if (known) return known;
    if (names.size >= MOST_NAMES || !sql.includes("$1") || HAS_LIST.test(sql)) return "";
    const name = `query_${names.size}`;
    names.set(sql, name);
    return name;
  };
}
