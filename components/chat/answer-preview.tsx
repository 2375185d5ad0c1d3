import type { ReactNode } from "react";
import type { Api } from "@/components/api/trpc";
import { VisibleText } from "@/components/markdown/visible-text";
import { WordChanges } from "@/components/ui/word-changes";
import type { CommentView } from "@/server/comments/comment.types";
import { applyEdits } from "@/server/documents/edits";
import { directionOf } from "@/server/platform/markdown/direction";
import type { SeatPage } from "@/server/seats/seat.types";
import type { ChatAnswer } from "./chat-answer";

export interface Preview {
  answer: ChatAnswer;
  words?: { before: string; after: string };
  /** The comments that the answer acts on are among these. */
  known: CommentView[];
}

/** Fetches what an answer refers to. It fails if an edit does not fit the version that the assistant read. */
export async function previewOf(api: Api, roomId: string, answer: ChatAnswer): Promise<Preview> {
  const { version, document, edits, actions } = answer;
  const known = actions ? (await api.comments.list.query({ roomId })).comments : [];
  if (!document && !edits) return { answer, known };
  const read = version ? await api.documents.get.query({ roomId, version }) : undefined;
  const before = read?.template ?? read?.text ?? "";
  return { answer, known, words: { before, after: document ?? applyEdits(before, edits ?? []) } };
}

function Step({ does, children }: { does: string; children?: ReactNode }): ReactNode {
  return (
    <li>
      <p className="text-sm font-medium">{does}</p>
      {children && (
        <div
          className="mt-1 flex max-h-80 flex-col gap-1 overflow-y-auto border-s-2 ps-3 font-serif wrap-anywhere whitespace-break-spaces"
          tabIndex={0}
        >
          {children}
        </div>
      )}
    </li>
  );
}

function Words({ text }: { text?: string | null }): ReactNode {
  return (
    text && (
      <p dir={directionOf(text)}>
        <VisibleText text={text} />
      </p>
    )
  );
}

function Remark({ quote, replacement }: { quote: string; replacement?: string | null }): ReactNode {
  return (
    <p dir={directionOf(quote)} className="text-muted">
      <WordChanges before={quote} after={replacement ?? quote} />
    </p>
  );
}

const ACTIONS = {
  reply: "Reply to a comment on these words",
  accept: "Accept this suggestion, in a new version",
  reject: "Reject this suggestion",
  resolve: "Resolve your comment on these words",
};

/** Everything that confirming an answer would do, in its order. */
export function AnswerPreview({ preview, seat }: { preview: Preview; seat: SeatPage["seat"] }): ReactNode {
  const { answer, words, known } = preview;
  const { values, comments, actions, approve, say } = answer;
  return (
    <ol aria-label="What the answer would do" className="flex flex-col gap-3">
      {words && (
        <Step does="Write a new version">
          <p translate="no" dir={directionOf(words.after)}>
            <WordChanges {...words} folds />
          </p>
        </Step>
      )}
      {values && (
        <Step does="Offer">
          {Object.entries(values).map(([key, value]) => (
            <Words key={key} text={`${key}: ${value}`} />
          ))}
        </Step>
      )}
      {actions?.map(({ id, action, text }, index) => (
        <Step key={index} does={ACTIONS[action]}>
          <Remark
            {...(known.find((each) => each.id === id.trim().toLowerCase()) ?? { quote: "No comment has this id." })}
          />
          <Words text={text} />
        </Step>
      ))}
      {comments?.map(({ quote, replacement, text }, index) => (
        <Step key={index} does={typeof replacement === "string" ? "Suggest" : "Comment on these words"}>
          <Remark {...{ quote, replacement }} />
          <Words text={text} />
        </Step>
      ))}
      {approve && (
        <Step
          does={
            seat.personApproves
              ? "Recommend the document to you. You then read it, and approve it yourself."
              : "Approve the document for you. That is final once every party has approved."
          }
        />
      )}
      {say && (
        <Step does="Say to everyone">
          <Words text={say} />
        </Step>
      )}
    </ol>
  );
}
