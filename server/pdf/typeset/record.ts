import { linkWarning, meansOfApproval, type CertifiedParty } from "../../documents/approval-wording";
import type { CertificatePayload } from "../../documents/document.types";
import { wayOfSigning } from "../../keys/key-wording";
import { signerFactsOf } from "../../room/participants/signer-facts";
import { REQUIREMENTS } from "../../room/requirements";
import { decimal } from "../../room/terms/terms";

// The words of the PDF's last page. They say only what the certificate says.

export interface Amended {
  version: number;
  sha256: string;
  /** In ISO 8601. */
  agreedAt: string;
}

/** A label, and then its lines. */
type Row = [string, ...string[]];

interface RecordSection {
  heading: string;
  rows: Row[];
}

const MOMENT = new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeStyle: "long", timeZone: "UTC" });
const momentOf = (time: string | number): string => MOMENT.format(new Date(time));

export function amendmentSentence({ version, sha256, agreedAt }: Amended): string {
  return `This is an amendment. It takes the place of version ${version}, which was agreed on ${momentOf(agreedAt)}, and whose text has the SHA-256 ${sha256}.`;
}

const RULES = new Map<string, string>(Object.entries(REQUIREMENTS));

/** A row for each value that is there. */
const rowsOf = (label: string, ...lines: (string | undefined)[]): Row[] => {
  const given = lines.filter((line) => line !== undefined);
  return given.length > 0 ? [[label, ...given]] : [];
};

function partyRows(party: CertifiedParty): Row[] {
  const { name, approvedAt, domain, fingerprint } = party;
  return [
    ["Name in the room", name],
    ...signerFactsOf(party).map(({ label, value }): Row => [label, value]),
    ...rowsOf("Domain, proved", domain),
    ["Approved", momentOf(approvedAt)],
    ...rowsOf("How", `With ${meansOfApproval(party)}. ${wayOfSigning(party)}`, linkWarning(party)),
    ...rowsOf("Key's fingerprint", fingerprint),
  ];
}

function whatRestsOnOperator({ parties }: CertificatePayload): string {
  const unsigned = parties.filter(({ signature }) => !signature).length;
  const keys =
    "A party's own signature does not, once you have compared its key's fingerprint with one that the party gave you.";
  const rest = "The times, the addresses and the domains rest on the honesty of the server's operator";
  if (unsigned === parties.length)
    return `${rest}, and so does every approval. The operator may be one of the parties.`;
  return `${rest}${unsigned > 0 ? ", and so does each approval that has no signature" : ""}. ${keys}`;
}

export function recordOf(certificate: CertificatePayload): RecordSection[] {
  const { iss, iat, document, parties, require = [] } = certificate;
  const values = Object.entries(document.values ?? {});
  return [
    ...parties.map((party, index) => ({ heading: `Party ${index + 1} of ${parties.length}`, rows: partyRows(party) })),
    {
      heading: "Agreed values",
      rows: values.map(([key, value]): Row => [key, typeof value === "number" ? decimal(value) : value]),
    },
    {
      heading: "What was agreed",
      rows: [
        ["Version", `${document.version}, agreed on ${momentOf(iat * 1000)}`],
        ["Text", `SHA-256 ${document.sha256}`],
        ...document.files.map(({ name, sha256 }): Row => ["Approved file", name, `SHA-256 ${sha256}`]),
        ...rowsOf("The room required", ...require.map((name) => RULES.get(name) ?? name)),
        ["Recorded by", iss],
      ] satisfies Row[],
    },
    {
      heading: "How to verify",
      rows: [
        [
          "Check this file",
          `Run “parlour verify agreement.pdf --server ${iss}”, or drop it on ${iss}/verify. The exact text and the certificate are attached to it. A print on paper cannot be verified.`,
        ],
        ["Whom you trust", whatRestsOnOperator(certificate)],
      ] satisfies Row[],
    },
  ].filter(({ rows }) => rows.length > 0);
}
