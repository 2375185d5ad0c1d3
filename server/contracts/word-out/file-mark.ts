/**
 * Says which version a Word file was made from. It stands in the file's custom properties, and opens nothing. Anyone can
 * edit it, so it only ever chooses among the versions of the room that the file is brought to.
 */
export interface FileMark {
  version: number;
  sha256: string;
}

const PROPERTY = "ParlourVersion";

export function propertyOf({ version, sha256 }: FileMark): { name: string; value: string } {
  return { name: PROPERTY, value: `${version} ${sha256}` };
}

export function markIn(properties: Record<string, string>): FileMark | undefined {
  const [, version, sha256] = /^(\d{1,9}) ([\da-f]{64})$/.exec(properties[PROPERTY] ?? "") ?? [];
  return sha256 ? { version: Number(version), sha256 } : undefined;
}
