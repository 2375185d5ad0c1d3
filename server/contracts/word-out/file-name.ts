export function wordFileName(version: number, diffFrom?: number): string {
  return `document-v${version}${diffFrom === undefined ? "" : `-changes-since-v${diffFrom}`}.docx`;
}
