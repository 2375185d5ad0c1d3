import {
  Armchair,
  Check,
  CircleDot,
  FilePen,
  Gavel,
  Handshake,
  Hourglass,
  KeyRound,
  LogIn,
  LogOut,
  MessageSquareCheck,
  MessageSquareQuote,
  MessageSquareReply,
  Pause,
  Play,
  Repeat,
  Undo2,
  UserMinus,
  Vote,
  X,
} from "lucide-react";
import type { ReactNode } from "react";
import { FileList } from "@/components/files/file-list";
import type { MessageView } from "@/server/room/log/message.types";
import { CommentSentence, SYSTEM_LINE } from "./comment-line";
import { commentDataOf } from "./comment-runs";
import { SystemSentence } from "./system-sentence";

const ICONS = {
  joined: LogIn,
  left: LogOut,
  removed: UserMinus,
  token_reissued: KeyRound,
  key_changed: KeyRound,
  seats_opened: Armchair,
  voted: Vote,
  vote_withdrawn: Undo2,
  paused: Pause,
  resumed: Play,
  closed: Gavel,
  written: FilePen,
  approved: Check,
  approval_withdrawn: Undo2,
  declined: X,
  commented: MessageSquareQuote,
  comment_replied: MessageSquareReply,
  comment_closed: MessageSquareCheck,
  agreed: Handshake,
  voice_changed: Repeat,
  stuck: Hourglass,
};

/** The server's own words: plain text, with a mark in the margin, where no speaker's text can reach. */
export function SystemLine({ line }: { line: MessageView }): ReactNode {
  const Icon = line.event ? ICONS[line.event] : CircleDot;
  const aboutComment = commentDataOf(line);
  const original = line.data && "original" in line.data ? line.data.original : undefined;
  return (
    <div className={SYSTEM_LINE}>
      <Icon role="img" aria-label="Recorded by the server:" className="mt-[3px] size-3.5 shrink-0" />
      <div className="min-w-0">
        <p className="overflow-clip wrap-anywhere">
          {aboutComment ? <CommentSentence data={aboutComment} /> : <SystemSentence line={line} />}
        </p>
        {original && <FileList files={[original]} className="text-ink my-1" />}
      </div>
    </div>
  );
}
