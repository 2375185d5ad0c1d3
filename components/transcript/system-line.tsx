import {
  Check,
  CircleDot,
  FilePen,
  Gavel,
  Handshake,
  Hourglass,
  LogIn,
  LogOut,
  Pause,
  Play,
  Repeat,
  Undo2,
  UserMinus,
  Vote,
} from "lucide-react";
import type { ReactNode } from "react";
import { directionOf } from "@/components/language/direction";
import { unmarked } from "@/components/markdown/excerpt";
import { Digest } from "@/components/ui/digest";
import type { MessageView } from "@/server/room/message.types";

const ICONS = {
  joined: LogIn,
  left: LogOut,
  removed: UserMinus,
  voted: Vote,
  vote_withdrawn: Undo2,
  paused: Pause,
  resumed: Play,
  closed: Gavel,
  written: FilePen,
  approved: Check,
  approval_withdrawn: Undo2,
  agreed: Handshake,
  voice_changed: Repeat,
  stuck: Hourglass,
};

/** The server quotes whatever a participant wrote as a JSON string, so a digest outside of one is its own. */
const QUOTATION_OR_DIGEST = /("(?:[ !#-[\]-\u{10FFFF}]|\\["\\bfnrt]|\\u[\da-f]{4})*"|\b[\da-f]{64}\b)/u;

/** Other escapes stay, so that a quotation can neither end early nor hide a character. */
const onOneLine = (quotation: string): string =>
  quotation.replace(/\\./g, (escape) => (/[nrt]/.test(escape) ? " " : escape));

function tidied(content: string): ReactNode {
  return content.split(QUOTATION_OR_DIGEST).map((piece, index, pieces) => {
    if (index % 2 === 0) return piece;
    if (!piece.startsWith('"')) return <Digest key={index} hex={piece} short />;
    const words = JSON.parse(piece) as string;
    const isMarkdown = / (Summary|Reason): $/.test(pieces[index - 1] ?? "");
    const shown = isMarkdown ? JSON.stringify(unmarked(words)) : onOneLine(piece);
    return (
      <bdi key={index} dir={directionOf(words)}>
        {shown}
      </bdi>
    );
  });
}

/** The server's own words: plain text, with a mark in the margin, where no speaker's text can reach. */
export function SystemLine({ line }: { line: MessageView }): ReactNode {
  const Icon = line.event ? ICONS[line.event] : CircleDot;
  return (
    <div className="text-muted flex gap-[0.9375rem] py-1 text-[0.8125rem]/5 @2xl:ms-[8.5625rem]">
      <Icon role="img" aria-label="Recorded by the server:" className="mt-[3px] size-3.5 shrink-0" />
      <p className="min-w-0 overflow-clip wrap-anywhere">{tidied(line.content)}</p>
    </div>
  );
}
