"use client";

import { useMutation } from "@tanstack/react-query";
import { CornerUpLeft, Eye, SendHorizontal, X } from "lucide-react";
import { useImperativeHandle, useRef, useState, type KeyboardEvent, type ReactNode, type Ref } from "react";
import { flushSync } from "react-dom";
import { attemptAt } from "@/components/api/attempt";
import { failureOf, problemWith, type Failure } from "@/components/api/failure";
import { useTRPC } from "@/components/api/trpc";
import { Markdown } from "@/components/markdown/markdown";
import { Button } from "@/components/ui/button";
import { Form } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { useHydrated } from "@/components/ui/use-hydrated";
import type { MessageView } from "@/server/room/message.types";
import type { RoomRef } from "@/server/room/access";
import { SemanticTypeSelect } from "./semantic-type-select";
import { useDraft } from "./use-draft";

export interface ComposerHandle {
  replyTo: (line: MessageView) => void;
}

function SendFailure({ error }: { error: unknown }): ReactNode {
  const { message, hint, reason } = failureOf(error);
  const advice: Record<string, string> = {
    unreachable: "Your message is kept. Sending it again is safe: it will appear once.",
    wrong_name_password: "Someone holds this name here. Choose another, or enter its password if it is yours.",
  };
  const problem = problemWith(error, "author")?.replace("This", "Your name") ?? problemWith(error, "content");
  return (
    <Notice tone="danger" title={problem ?? message} className="mb-2">
      {advice[reason ?? "unreachable"] ?? hint}
    </Notice>
  );
}

interface Signature {
  author?: string;
  namePassword?: string;
  asOwner?: boolean;
}

interface MessageFormProps {
  roomRef: RoomRef;
  draftKey: string;
  /** Who speaks, asked at the moment of sending. */
  sign: () => Signature;
  /** Shows who speaks, at the start of the toolbar. */
  speaker: ReactNode;
  onSent: () => void;
  onFailure?: (failure: Failure) => void;
  ref: Ref<ComposerHandle>;
  /** What stands under the toolbar. */
  children?: ReactNode;
}

/** Writing, previewing and sending a message, in whichever voice. */
export function MessageForm(props: MessageFormProps): ReactNode {
  const { roomRef, draftKey, sign, speaker, onSent, onFailure, ref, children } = props;
  const trpc = useTRPC();
  const hydrated = useHydrated();
  const textarea = useRef<HTMLTextAreaElement>(null);
  const { draft, change, clear } = useDraft(draftKey);
  const [previewing, setPreviewing] = useState(false);

  function returnToWriting(): void {
    flushSync(() => setPreviewing(false));
    textarea.current?.focus();
  }

  useImperativeHandle(ref, () => ({
    replyTo({ seq, displayName }) {
      change({ replyTo: { seq, displayName } });
      returnToWriting();
    },
  }));

  const post = useMutation({
    ...trpc.messages.post.mutationOptions(),
    onSuccess() {
      clear();
      returnToWriting();
      onSent();
    },
    onError: (error) => onFailure?.(failureOf(error)),
  });

  function send(): void {
    if (post.isPending || !draft.content.trim()) return;
    const { namePassword, ...voice } = sign();
    const { content, semanticType, replyTo } = draft;
    const message = { ...voice, content, semanticType, replyTo: replyTo?.seq };
    const attempt = attemptAt(message, draft.attempt);
    change({ attempt });
    post.mutate({ ...roomRef, ...message, namePassword, clientMessageId: attempt.key });
  }

  function sendWithKeys(event: KeyboardEvent<HTMLFormElement>): void {
    if (event.key !== "Enter" || !(event.metaKey || event.ctrlKey)) return;
    event.preventDefault();
    event.currentTarget.requestSubmit();
  }

  return (
    <Form
      aria-label="Write a message"
      onKeyDown={sendWithKeys}
      onSubmit={send}
      className="shrink-0 pb-3 sm:pb-5 print:hidden"
    >
      {post.error && <SendFailure error={post.error} />}
      <fieldset
        disabled={!hydrated}
        className="border-edge/70 bg-sheet shadow-sheet outline-accent min-w-0 rounded-xl border has-[textarea:focus-visible]:outline-2"
      >
        {draft.replyTo && (
          <div className="text-muted flex items-center gap-2 border-b py-1 ps-4 pe-2 text-xs">
            <CornerUpLeft aria-hidden className="size-3 shrink-0" />
            <p className="grow truncate">
              Replying to <bdi className="text-ink font-semibold">{draft.replyTo.displayName}</bdi>, line{" "}
              {draft.replyTo.seq}
            </p>
            <Button
              variant="ghost"
              size="icon"
              aria-label="Stop replying"
              onClick={() => change({ replyTo: null })}
              className="size-6"
            >
              <X aria-hidden />
            </Button>
          </div>
        )}
        {previewing ? (
          <div
            role="region"
            aria-label="Preview"
            tabIndex={0}
            className="max-h-[35dvh] min-h-13 overflow-y-auto px-4 py-3"
          >
            <Markdown text={draft.content.trim() ? draft.content : "*Nothing to preview yet.*"} />
          </div>
        ) : (
          <textarea
            ref={textarea}
            dir="auto"
            aria-label="Message"
            placeholder="Add to the conversation, in Markdown"
            value={draft.content}
            readOnly={post.isPending}
            onChange={(event) => change({ content: event.target.value })}
            className="placeholder:text-muted block field-sizing-content max-h-[35dvh] min-h-13 w-full resize-none px-4 py-3 font-serif text-lg outline-none"
          />
        )}
        <div className="flex items-center gap-1 px-2.5 pb-2.5 sm:gap-1.5">
          {speaker}
          <SemanticTypeSelect
            value={draft.semanticType}
            onChange={(semanticType) => change({ semanticType })}
            className="*:border-rule me-auto h-8 w-28 shrink-0"
          />
          <Button
            variant="ghost"
            size="sm"
            aria-pressed={previewing}
            onClick={() => setPreviewing(!previewing)}
            className="aria-pressed:bg-ink/10 aria-pressed:text-ink"
          >
            <Eye aria-hidden /> <span className="max-sm:sr-only">Preview</span>
          </Button>
          <Button type="submit" size="sm" busy={post.isPending} title="Ctrl+Enter or ⌘ Enter">
            {!post.isPending && <SendHorizontal aria-hidden />} <span className="max-sm:sr-only">Send</span>
          </Button>
        </div>
        {children}
      </fieldset>
    </Form>
  );
}
