/**
 * The releases whose data today's server must go on with, oldest first. `hasDocuments` says that any room of the
 * release could have a document, certificates and seats' pages, so those are seeded and tested too.
 */
export const RELEASES = [
  { commit: "a5d88dd", hasDocuments: false },
  { commit: "33ac4e3", hasDocuments: true },
];
