import type { CertificatePayload } from "../../documents/document.types";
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

export function recordOf({ iss, iat, document, parties }: CertificatePayload): RecordSection[] {
  const values = Object.entries(document.values ?? {});
  return [
    ...parties.map(({ name, approvedAt, credential }, index) => ({
      heading: `Party ${index + 1} of ${parties.length}`,
      rows: [
        ["Name in the room", name],
        ["Approved", momentOf(approvedAt)],
        ["How", credential],
      ] satisfies Row[],
    })),
    {
      heading: "Agreed values",
      rows: values.map(([key, value]): Row => [key, typeof value === "number" ? decimal(value) : value]),
    },
    {
      heading: "What was agreed",
      rows: [
        ["Version", `${document.version}, agreed on ${momentOf(iat * 1000)}`],
        ["Text", `SHA-256 ${document.sha256}`],
        ...document.files.map(({ name, sha256 }): Row => ["Attached file", name, `SHA-256 ${sha256}`]),
        ["Recorded by", iss],
      ] satisfies Row[],
    },
  ].filter(({ rows }) => rows.length > 0);
}
