import { nameKeyOf, quoted } from "../platform/names";
import { fingerprintOf } from "./digests";
import { PUBLISHED_KEYS_PATH, type CertifiedKey } from "./key.types";
import { wayOfSigning } from "./key-wording";
import type { KnownKeys } from "./known-keys";
import { statementOf, type StatementFacts } from "./statement";
import { verifySignature } from "./verify-signature";

// The browser and the command line both use this file, so it imports nothing from Node.

type CertifiedParty = CertifiedKey & { name: string; domain?: string };
interface Certificate extends StatementFacts {
  require?: string[];
  parties: readonly CertifiedParty[];
}

export interface PartyFinding {
  name: string;
  fingerprint?: string;
  /** Whether this approval is true only if the server's operator is honest. */
  restsOnOperator: boolean;
  /** The same in plain words, to be shown after the name. */
  finding: string;
}

/** Any problem fails the certificate. Without one, `parties` and `caveat` say how far it can be trusted. */
export interface SignatureReport {
  problems: string[];
  parties: PartyFinding[];
  caveat?: string;
}

const CAVEAT =
  "A party's signature covers the text, the values, the files, and the parties' names and keys. All else rests on the operator's honesty: the times, the transcript, who the people are, and that no party withdrew before the last one approved.";

async function problemWith(party: CertifiedParty, certificate: Certificate, statement: string): Promise<string | null> {
  const { key, fingerprint, signature } = party;
  const name = quoted(party.name);
  if ((key ?? fingerprint ?? signature) === undefined)
    return certificate.require?.includes("signature") ? `The room required signatures, and ${name} has none.` : null;
  if (!key || !signature) return `The key or the signature of ${name} is missing.`;
  if (!fingerprint || fingerprint !== (await fingerprintOf(key).catch(() => null)))
    return `The fingerprint shown for ${name} is not that of its key.`;
  if (certificate.parties.some((other) => other !== party && other.fingerprint === fingerprint))
    return `${name} is shown under the same key as another party.`;
  const verdict = await verifySignature(key, signature, statement);
  if (verdict === "invalid") return `The signature of ${name} was not made with its key.`;
  return verdict === "valid"
    ? null
    : `${name} signed something else: the agreement, its version, text, values, files, parties or keys differ.`;
}

const holdsOneOf = ({ fingerprints }: KnownKeys, { fingerprint }: CertifiedParty): boolean =>
  fingerprint !== undefined && fingerprints.includes(fingerprint);

/** The parties that these keys are tied to, by a name or by a proved domain. */
function ownersOf({ party, domain }: KnownKeys, { parties }: Certificate): CertifiedParty[] {
  if (party !== undefined) return parties.filter(({ name }) => nameKeyOf(name) === nameKeyOf(party));
  return domain === undefined ? [] : parties.filter((each) => each.domain === domain);
}

function problemsWithKnown(known: KnownKeys, certificate: Certificate): string[] {
  const { party, fingerprints } = known;
  const { parties } = certificate;
  const owners = ownersOf(known, certificate);
  if (party !== undefined && owners.length === 0) return [`No party is named ${quoted(party)}.`];
  if (owners.length === 0 && !parties.some((each) => holdsOneOf(known, each)))
    return [`No party signed with the key ${fingerprints.join(" or ")}.`];
  return owners
    .filter((each) => !holdsOneOf(known, each))
    .map(({ name, fingerprint }) =>
      fingerprint
        ? `${quoted(name)} is shown under the key ${fingerprint}, which is not one that you gave for it.`
        : `${quoted(name)} is shown with no key, although you gave one for it.`,
    );
}

function trustIn({ fingerprint, domain }: CertifiedParty, known: KnownKeys | undefined): string {
  if (!fingerprint) return "That it approved rests on the operator's honesty.";
  const source = known?.domain ? `one of those that you gave for ${quoted(known.domain)}` : "as you gave it";
  if (known) return `The key is ${fingerprint}, ${source}. Only its holder can have signed, whatever the operator did.`;
  const published = domain ? `, or with the keys at https://${domain}${PUBLISHED_KEYS_PATH}` : "";
  return `The key is ${fingerprint}. That this key is the party's rests on the operator's honesty, until you compare it with the fingerprint that the party gives you${published}.`;
}

function findingOn(party: CertifiedParty, certificate: Certificate, allKnown: KnownKeys[]): PartyFinding {
  const { name, fingerprint } = party;
  // Keys that are tied to one party do not vouch for another.
  const known = allKnown.find((each) => {
    const owners = ownersOf(each, certificate);
    return holdsOneOf(each, party) && (owners.length === 0 || owners.includes(party));
  });
  return { name, fingerprint, restsOnOperator: !known, finding: `${wayOfSigning(party)} ${trustIn(party, known)}` };
}

/**
 * Checks each party's own signature against the statement that the certificate's fields give, and against the keys that
 * the verifier knows. The caller checks the server's signature, and that the text and the files have the certified hashes.
 */
export async function checkSignatures(certificate: Certificate, known: KnownKeys[] = []): Promise<SignatureReport> {
  const { parties } = certificate;
  const statement = statementOf(certificate);
  const problems = [
    ...(await Promise.all(parties.map((party) => problemWith(party, certificate, statement)))),
    ...known.flatMap((each) => problemsWithKnown(each, certificate)),
  ].filter((problem) => problem !== null);
  if (problems.length > 0) return { problems, parties: [] };
  const caveat = parties.some(({ signature }) => signature) ? CAVEAT : undefined;
  return { problems, parties: parties.map((party) => findingOn(party, certificate, known)), caveat };
}
