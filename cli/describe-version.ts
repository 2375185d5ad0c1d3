import type { DocumentView, VersionSummary } from "../server/documents/document.types";
import { REQUIREMENTS } from "../server/room/requirements";
import { domainLine, listOf, offersLeftLine } from "./outcome";
import { formatFile, inQuotes, visible } from "./terminal";

export const valuesLine = (values: VersionSummary["values"]): string | false =>
  values !== null && `Values: ${visible(JSON.stringify(values))}`;

function obstaclesTo({ parties, unmet = [] }: DocumentView): (string | false)[] {
  const declining = parties.filter(({ declined }) => declined).map(({ name }) => name);
  const awaited = parties.filter(({ approved, declined }) => !approved && !declined).map(({ name }) => name);
  return [
    declining.length > 0 && `It was declined by ${listOf(declining)}.`,
    awaited.length > 0 && `It waits for ${listOf(awaited)}.`,
    awaited.length === 0 && parties.length < 2 && "It waits for a second party.",
    ...unmet.map((requirement) => REQUIREMENTS[requirement]),
  ];
}

function standingOf(view: DocumentView): string {
  const { version, agreed, currentVersion, agreedVersion } = view;
  const isCurrent = version === currentVersion;
  return [
    agreed ? `Version ${version} is agreed.` : `Version ${version} is not agreed.`,
    ...(!agreed && isCurrent ? obstaclesTo(view) : []),
    !isCurrent && `The current version is ${currentVersion}.`,
    agreedVersion && agreedVersion !== version && `The agreement that stands is version ${agreedVersion}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** Describes everything about a version except its text. */
export function describeVersion(view: DocumentView): (string | false)[] {
  const { version, author, sha256, note, values, parties } = view;
  return [
    `Version ${version}, by ${inQuotes(author)} (SHA-256 ${visible(sha256)})`,
    !!note && `Note: ${inQuotes(note)}`,
    valuesLine(values),
    ...(view.files ?? []).map(formatFile),
    ...parties.map(
      ({ name, approved, declined, domain, fingerprint }) =>
        `  ${approved ? "approved:" : declined ? "declined:" : "has not approved:"} ${inQuotes(name)}${domainLine(domain)}${fingerprint ? `\n    key: ${inQuotes(fingerprint).slice(1, -1)}` : ""}`,
    ),
    standingOf(view),
    !!view.openComments && visible(`Open comments: ${view.openComments}. Read them: parlour document comments ROOM`),
    offersLeftLine(view.offersLeft),
  ];
}
