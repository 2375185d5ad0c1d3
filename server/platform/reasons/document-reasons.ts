import type { Reasons } from "./reasons";

export const DOCUMENT_REASONS = {
  not_a_party: [403, "Ask one of the parties to write a version that names you."],
  version_not_found: [404, "Ask for a version from 1 to the current one. To write the first, give the base version 0."],
  certificate_not_found: [404, "Read the document: `parties` says whose approval is missing."],
  pdf_delayed: [503, "Ask again after the delay. The agreement stands, and its certificate can be had meanwhile."],
  pdf_withheld: [403, "Ask a party for the PDF, or use the room's own link."],
  pdf_not_found: [404, "A party gets the PDF from its seat's page, or from the room's /agreement.pdf."],
  no_document: [409, "Write the first version, or wait until somebody has."],
  no_offer: [409, "Make the first offer, by writing a version with `values`, or wait until somebody has."],
  stale_version: [409, "Read what changed. Then approve the current version, or base yours on it."],
  edit_not_applicable: [400, "Quote `old` exactly from the current text, with enough around it to be unique."],
  conflicting_edits: [409, "Download the current version for Word, make the edits there, and send that file."],
  party_left_out: [409, "Write a version whose `parties` has everyone who must be a party."],
  copy_not_found: [404, "A copy opens with the party's own token, name password or seat's link, for 90 days."],
  already_agreed: [409, "To change what was agreed, write a new version and have every party approve it."],
  no_offers_left: [409, "Approve the current version if you can accept it. Otherwise there is no deal in this room."],
  past_limit: [
    409,
    "Do not search for the limit. Choose values that are better for your person, or wait for their answer.",
  ],
  too_many_versions: [409, "Agree on the current version, or go on in a new room."],
} as const satisfies Reasons;
