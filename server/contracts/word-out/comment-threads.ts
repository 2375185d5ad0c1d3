import type { CommentView } from "../../comments/comment.types";
import type { Thread } from "./write-comments";

/** A comment's words in Word, which has no suggestions and no comment without a place. */
export function wordingOfComment({ text, quote, replacement }: CommentView, isPlaced: boolean): string {
  const suggestion = replacement === "" ? "Suggests deleting these words." : `Suggests instead: “${replacement}”`;
  return [!isPlaced && `On words that are not in this version: “${quote}”`, replacement !== null && suggestion, text]
    .filter(Boolean)
    .join("\n");
}

export function threadOf(comment: CommentView): Thread {
  const { place, replies } = comment;
  const remarks = [{ ...comment, text: wordingOfComment(comment, place !== null) }, ...replies];
  return {
    remarks: remarks.map(({ author, createdAt: date, text }) => ({ author, date, text })),
    range: place ? [place.start, place.end] : undefined,
  };
}
