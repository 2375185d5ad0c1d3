import { linkWarning, meansOfApproval, type CertifiedParty } from "../../server/documents/approval-wording";
import type { CertificatePayload } from "../../server/documents/document.types";
import { signerFactsOf } from "../../server/room/participants/signer-facts";
import { valuesLine } from "../describe-version";
import { domainLine, requirementLines } from "../outcome";
import { inQuotes, momentOf, visible } from "../terminal";
import type { ExportFindings } from "./check-export";

/** Each fact stands on a line of its own, which no name can fake, because names are always quoted on one line. */
function describeParty(party: CertifiedParty): string {
  const facts = [linkWarning(party), ...signerFactsOf(party).map(({ label, value }) => `${label}: ${value}`)];
  return [
    `  ${inQuotes(party.name)} approved at ${momentOf(party.approvedAt)}, with ${visible(meansOfApproval(party))}.`,
    domainLine(party.domain),
    ...facts.map((fact) => (fact ? `\n    ${visible(fact.replaceAll("\n", " "))}` : "")),
  ].join("");
}

function describeCoverage({ document, transcript }: CertificatePayload, found?: ExportFindings): (string | false)[] {
  if (!found) {
    return [
      `Not checked: the transcript up to line ${transcript.through}, which takes --export.`,
      "Not covered: whatever came later, such as an amendment.",
    ];
  }
  const { covered_through: through, lines, agreed_version: agreedVersion, undigested } = found;
  const later = lines === through + 1 ? `line ${lines}` : `lines ${through + 1} to ${lines}`;
  return [
    `The export holds the certified transcript, lines 1 to ${through}, and its versions match it.`,
    agreedVersion > document.version && `This agreement was amended: version ${agreedVersion} was agreed later.`,
    !!undigested &&
      `Not covered: drafts up to version ${undigested} that were not agreed. The transcript has no digest of them.`,
    lines > through && `Not covered: ${later}, which came after the last certificate.`,
    "Not covered: the room's name, topic, roster and closing words, and its coordination record.",
  ];
}

export function describeCertificate(
  payload: CertificatePayload,
  found?: ExportFindings,
  filesChecked?: boolean,
): (string | false)[] {
  const { iss, iat, test, document, parties } = payload;
  return [
    !!test && "This certificate comes from a test room. It stands for no real agreement.",
    `Verified: every party approved this exact text, version ${document.version} of the document.`,
    ...parties.map(describeParty),
    ...requirementLines("The room required", payload.require),
    valuesLine(document.values),
    `SHA-256 of the text: ${document.sha256}`,
    ...document.files.map(
      ({ name, sha256 }) => `Approved with it: the file ${inQuotes(name)}, SHA-256 ${visible(sha256)}`,
    ),
    filesChecked === true && "Each of those files is as it was approved.",
    filesChecked === false && "Not checked: your copies of those files, which takes --files or an export.zip.",
    `Signed at ${momentOf(iat * 1000)}, by one of the server's keys that you gave. The signer calls itself ${visible(iss)}.`,
    ...describeCoverage(payload, found),
    "It shows what that server saw: not who held each credential, or that its operator is honest.",
  ];
}
