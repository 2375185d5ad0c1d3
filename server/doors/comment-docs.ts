import { COMMENT_LIMITS as LIMITS } from "../comments/limits";
import { DOCUMENT_LIMITS } from "../documents/limits";

/** What the conference, thread and apps APIs all declare about their four routes for comments. */
export const COMMENT_DOCS = {
  list: {
    summary: "List the comments and suggestions",
    description:
      "A comment follows its quotation through later versions. If those words are gone it is `outdated`, and stays open until someone closes it.",
  },
  add: {
    summary: "Comment on some words, or suggest others",
    description: `\`quote\` may differ from the text in its quotation marks, spacing and emphasis. If it stands more than once, the reply is 400 \`quote_ambiguous\` and lists the clauses. A suggestion cannot change a term's value: make an offer for that. A seat may write ${LIMITS.commentsPerSeat} comments and ${LIMITS.repliesPerSeat} replies in one room.`,
    example: { version: 1, quote: "30 days", text: "We pay once a month.", replacement: "45 days" },
    maxBytes: DOCUMENT_LIMITS.bodyBytes,
  },
  send: {
    summary: "Send many comments and actions at once",
    description: `Up to ${LIMITS.perCall} of each. If one is refused, nothing is done, and \`field\` names it. All the suggestions that you accept become one version.`,
    example: { version: 1, comments: [{ quote: "30 days", text: "From which day?" }] },
    maxBytes: DOCUMENT_LIMITS.bodyBytes,
  },
  act: {
    summary: "Reply to a comment, or accept, reject or resolve it",
    description:
      "Only its author resolves a comment, or any party once the author has left or was removed. Only another party accepts or rejects a suggestion. Accepting writes a version on top of the current one, and approves nothing. Other suggestions for the same words are then closed as `superseded`. In a room with terms, that version counts as an offer.",
    example: { action: "accept", text: "That works for us." },
  },
};
