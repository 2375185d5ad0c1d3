import { withoutBold } from "@/components/markdown/bold-marks";
import type { Tone } from "@/components/ui/tone";
import type { CommentView } from "@/server/comments/comment.types";

/** The two sides of a suggestion. They keep their marks if nothing else tells them apart. */
export function sidesOf(quote: string, replacement: string): { before: string; after: string } {
  const [before, after] = [withoutBold(quote), withoutBold(replacement)];
  return before === after ? { before: quote, after: replacement } : { before, after };
}

export function verbOf(replacement: string | null | undefined): string {
  return replacement === "" ? "suggests deleting" : typeof replacement === "string" ? "suggests" : "comments";
}

/** What has become of a comment. It is null while the comment is open and its words still stand. */
export function outcomeOf(comment: CommentView): { words: string; tone: Tone } | null {
  switch (comment.status) {
    case "open":
      return comment.outdated ? { words: "Outdated", tone: "caution" } : null;
    case "accepted":
      return { words: `Accepted in version ${comment.acceptedIn}`, tone: "good" };
    case "rejected":
      return { words: "Rejected", tone: "danger" };
    case "resolved":
      return {
        words: comment.replacement !== null && comment.closedBy === comment.author ? "Withdrawn" : "Resolved",
        tone: "neutral",
      };
    case "superseded":
      return { words: "An alternative was accepted", tone: "neutral" };
  }
}
