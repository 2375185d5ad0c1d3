import { createContext, use, type Dispatch, type ReactNode } from "react";
import type { CommentView, Place } from "@/server/comments/comment.types";
import type { SelectedWords } from "./selected-words";

/** The seat that reviews a document. Those who only read it have none. */
export interface Reviewer {
  seatId: string;
  /** False once the seat has left or the room has closed. */
  isSeated: boolean;
  isParty: boolean;
  /** Called with a version that the person wrote from the margin. It must be the same function in each render. */
  onWritten: (written: { version: number; baseVersion: number }) => void;
  /** Adds a party's `SelectionAction`s to the menu of selected words. `done` closes that menu, which unmounts them. */
  selectionActions?: (selected: SelectedWords, done: () => void) => ReactNode;
}

/** Where the page is about to scroll: to a comment's card, or to a place in the text. */
export type Jump =
  | { to: "comment"; id: string; block: ScrollLogicalPosition; takesFocus: boolean }
  | { to: "clause" | "words"; place: Place };

export interface ReviewState {
  /** The comment that the reader is at. It stays on the page when it is settled. */
  activeId?: string;
  /** The comment that stands level with its words, while the others make room. */
  pinnedId?: string;
  /** The suggestions that are to be accepted as one version. */
  pickedIds: string[];
  replyingTo: string[];
  jump?: Jump;
}

export type ReviewEvent =
  | { type: "activate"; id: string | undefined }
  | { type: "jump"; jump: Jump }
  | { type: "pick"; comments: CommentView[]; isPicked: boolean }
  | { type: "reply"; id: string; isReplying: boolean };

export const START: ReviewState = { pickedIds: [], replyingTo: [] };

export function reviewReducer(state: ReviewState, event: ReviewEvent): ReviewState {
  switch (event.type) {
    case "activate":
      return state.activeId === event.id ? state : { ...state, activeId: event.id };
    case "jump": {
      const { jump } = event;
      return { ...state, jump, ...(jump.to === "comment" && { activeId: jump.id, pinnedId: jump.id }) };
    }
    case "pick": {
      // Only one of the suggestions for the same words can be accepted.
      const pick = (ids: string[], { id, alternatives }: CommentView): string[] =>
        event.isPicked
          ? [...ids.filter((each) => each !== id && !alternatives.includes(each)), id]
          : ids.filter((each) => each !== id);
      return { ...state, pickedIds: event.comments.reduce(pick, state.pickedIds) };
    }
    case "reply": {
      const others = state.replyingTo.filter((id) => id !== event.id);
      return { ...state, replyingTo: event.isReplying ? [...others, event.id] : others };
    }
  }
}

/** What every card needs. It seldom changes, so that a hundred cards do not render again for each new line. */
export interface ReviewScope extends Partial<Pick<Reviewer, "seatId" | "onWritten">> {
  roomId: string;
  /** The version that the comments' places refer to. */
  version: number;
  mayComment: boolean;
  mayDecide: boolean;
  /** The ids of those who are in the room now. It is one string, so that it changes only when they do. */
  presentIds: string;
  dispatch: Dispatch<ReviewEvent>;
}

export const ReviewContext = createContext<ReviewScope | null>(null);

export function useReview(): ReviewScope {
  const scope = use(ReviewContext);
  if (!scope) throw new Error("useReview needs a Review above it.");
  return scope;
}

export function mayAccept({ mayDecide, seatId }: ReviewScope, comment: CommentView): boolean {
  const { status, replacement, authorId, outdated } = comment;
  return mayDecide && status === "open" && replacement !== null && authorId !== seatId && !outdated;
}
