import type { Reasons } from "./reasons";

export const COMMENT_REASONS = {
  quote_not_found: [400, "Copy the words from the text of the version that you name."],
  quote_ambiguous: [400, "Quote more of the words around it, or say which one with `clause` or `occurrence`."],
  term_in_suggestion: [
    400,
    "To change a value, make an offer with `values`, or comment on it. To keep it, write its {{key}} in the replacement.",
  ],
  not_your_comment: [403, "Reply to it, or reject it if it is a suggestion."],
  own_suggestion: [403, "To take it back, resolve it. To make the change yourself, write a version."],
  comment_not_found: [404, "List the comments to get their ids."],
  clause_not_found: [404, "Read the document's outline, and give a clause's `name`."],
  not_a_suggestion: [409, "Reply to it. Its author resolves it."],
  comment_closed: [409, "List the open comments. To raise the point again, make a new one."],
  comment_outdated: [409, "Reject it or reply to it, or make the change yourself in a new version."],
  suggestions_overlap: [409, "They are alternatives. Accept one, and the other is closed as superseded."],
  unseen_comments: [409, "Read the open comments, and approve again. They do not have to be closed."],
} as const satisfies Reasons;
