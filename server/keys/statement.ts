import { stringify } from "safe-stable-stringify";

// The server, the command line, the pages and the verifiers all use this file, so it imports nothing from Node.

/** All that a party signs. A certificate's payload has this shape, so a verifier needs nothing else. */
export interface StatementFacts {
  iss: string;
  agreementId?: string;
  test?: boolean;
  document: {
    version: number;
    sha256: string;
    values: Record<string, string | number> | null;
    files: readonly { name: string; size: number; sha256: string }[];
  };
  parties: readonly { name: string; fingerprint?: string }[];
}

/** What a certificate and a statement have in place of a room's id or watch id, which would let their reader in. */
export const HIDDEN_ID = "[room]";

/** Writes the statement as JSON with sorted keys and no spaces. Signatures depend on this form, so never change it. */
export function statementOf({ iss, agreementId, test, document, parties }: StatementFacts): string {
  const statement = {
    type: "parlour-approval-1",
    origin: iss,
    agreementId,
    test: test ?? false,
    version: document.version,
    sha256: document.sha256,
    values: document.values,
    files: document.files.map(({ name, size, sha256 }) => ({ name, size, sha256 })),
    parties: parties.map(({ name, fingerprint }) => ({ name, fingerprint: fingerprint ?? null })),
  };
  return stringify(statement);
}

const LEADING_ID = /^[\da-f]{8}(?:-?[\da-f]{4}){3}-?[\da-f]{12}/i;

/** Whether the server's statement says these facts. A party may not know the watch id, so any id may be hidden in it. */
export function isStatementOf(statement: string, facts: StatementFacts): boolean {
  let rest = statementOf(facts);
  for (const [index, part] of statement.split(HIDDEN_ID).entries()) {
    const expected = index === 0 ? part : `${LEADING_ID.exec(rest)?.[0] ?? HIDDEN_ID}${part}`;
    if (!rest.startsWith(expected)) return false;
    rest = rest.slice(expected.length);
  }
  return rest === "";
}
