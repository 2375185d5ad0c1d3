import type { DocumentView, VersionSummary } from "../server/documents/document.types";
import { domainLine, listOf } from "./outcome";
import { formatFile, inQuotes, visible } from "./terminal";

export const valuesLine = (values: VersionSummary["values"]): string | false =>
  values !== null && `Values: ${visible(JSON.stringify(values))}`;

function standingOf({ version, parties, agreed, currentVersion, agreedVersion }: DocumentView): string {
  const awaited = parties.filter(({ approved }) => !approved).map(({ name }) => name);
  const isCurrent = version === currentVersion;
  return [
    agreed ? `Version ${version} is agreed.` : `Version ${version} is not agreed.`,
    !agreed && isCurrent && `It waits for ${awaited.length > 0 ? listOf(awaited) : "a second party"}.`,
    !isCurrent && `The current version is ${currentVersion}.`,
    agreedVersion && agreedVersion !== version && `The agreement that stands is version ${agreedVersion}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** All that is known of a version but its words. */
export function describeVersion(view: DocumentView): (string | false)[] {
  const { version, author, sha256, note, values, parties } = view;
  return [
    `Version ${version}, by ${inQuotes(author)} (SHA-256 ${visible(sha256)})`,
    !!note && `Note: ${inQuotes(note)}`,
    valuesLine(values),
    ...(view.files ?? []).map(formatFile),
    ...parties.map(
      ({ name, approved, domain }) =>
        `  ${approved ? "approved:" : "has not approved:"} ${inQuotes(name)}${domainLine(domain)}`,
    ),
    standingOf(view),
  ];
}
