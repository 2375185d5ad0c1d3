import { MessagesSquare } from "lucide-react";
import type { ReactNode } from "react";
import { withoutBold } from "@/components/markdown/bold-marks";
import { useWantedComment } from "@/components/comments/wanted-comment";
import { VisibleText } from "@/components/markdown/visible-text";
import { cn } from "@/components/ui/cn";
import { directionOf } from "@/server/platform/markdown/direction";
import { describeRun, type CommentData, type CommentRun } from "./comment-runs";

export const SYSTEM_LINE = "text-muted flex gap-[0.9375rem] py-1 text-[0.8125rem]/5 @2xl:ms-[8.5625rem]";

/** A participant's words, in a typeface of their own so that they cannot pass for the server's. */
function Quoted({ words, most = 80, className }: { words: string; most?: number; className?: string }): ReactNode {
  const characters = Array.from(words.replace(/\s+/g, " ").trim());
  const shown = characters.slice(0, most).join("") + (characters.length > most ? "…" : "");
  return (
    <q dir={directionOf(shown)} className={cn("font-serif text-[0.9375rem] italic", className)}>
      <VisibleText text={shown} />
    </q>
  );
}

function Who({ data: { party, hosted } }: { data: CommentData }): ReactNode {
  return (
    <>
      {hosted && "The agent of "}
      <bdi className="font-semibold">{party.name}</bdi>
    </>
  );
}

function Deed({ data }: { data: CommentData }): ReactNode {
  const about = <Quoted words={withoutBold("quote" in data ? data.quote : data.excerpt)} />;
  if ("quote" in data) {
    if (data.replacement === undefined) return <>commented on {about}</>;
    if (data.replacement === "") return <>suggested deleting {about}</>;
    return (
      <>
        suggested <Quoted words={withoutBold(data.replacement)} /> for {about}
      </>
    );
  }
  if (!("status" in data)) return <>replied about {about}</>;
  if (data.status === "superseded") return <>set aside an alternative for {about}</>;
  return (
    <>
      {data.status} the {data.status === "resolved" ? "comment on" : "suggestion for"} {about}
    </>
  );
}

/** A line about a comment, without the ids that agents need. It leads to the comment's place in the document. */
export function CommentSentence({ data }: { data: CommentData }): ReactNode {
  const [, showComment] = useWantedComment();
  const text = "text" in data && data.text;
  return (
    <>
      <Who data={data} /> <Deed data={data} />
      {text ? (
        <>
          : <Quoted words={text} most={240} className="text-ink" />
        </>
      ) : (
        "."
      )}{" "}
      <button type="button" onClick={() => showComment(data.comment)} className="link text-start print:hidden">
        {data.clause ? (
          <>
            See <bdi>{data.clause}</bdi>
          </>
        ) : (
          "See it in the text"
        )}
      </button>
    </>
  );
}

interface CommentRunLineProps {
  run: CommentRun;
  isOpen: boolean;
  onToggle: () => void;
}

/** Stands for many lines about comments, which would otherwise drown the conversation. */
export function CommentRunLine({ run, isOpen, onToggle }: CommentRunLineProps): ReactNode {
  const [first] = run.lines;
  return (
    <div className={cn(SYSTEM_LINE, "mt-2")}>
      <MessagesSquare role="img" aria-label="Recorded by the server:" className="mt-[3px] size-3.5 shrink-0" />
      <p className="min-w-0 overflow-clip wrap-anywhere">
        {first && <Who data={first} />} {describeRun(run)}.{" "}
        <button type="button" aria-expanded={isOpen} onClick={onToggle} className="link print:hidden">
          {isOpen ? "Hide them" : "List them"}
        </button>
      </p>
    </div>
  );
}
