"use client";

import { CornerUpLeft, Eye, SendHorizontal, X } from "lucide-react";
import { useImperativeHandle, useRef, useState, type KeyboardEvent, type ReactNode, type Ref } from "react";
import { flushSync } from "react-dom";
import { attemptAt } from "@/components/api/attempt";
import { failureOf, type Failure } from "@/components/api/failure";
import { useTRPCClient } from "@/components/api/trpc";
import { AttachButton } from "@/components/files/attach-button";
import { DraftFiles } from "@/components/files/draft-files";
import { FileDrop } from "@/components/files/file-drop";
import { useUploads } from "@/components/files/use-uploads";
import { Form, FormFailure } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { sharedDirectionOf } from "@/server/platform/markdown/direction";
import { Markdown } from "@/components/markdown/markdown";
import { Button } from "@/components/ui/button";
import { optionsOf, Select } from "@/components/ui/input";
import type { RoomRef } from "@/server/room/access/access";
import type { MessageView, SemanticType } from "@/server/room/log/message.types";
import { AddresseePicker } from "./addressee-picker";
import { useDraft } from "./use-draft";

export interface ComposerHandle {
  replyTo: (line: MessageView) => void;
}

const KIND_NAMES: Record<SemanticType, string> = {
  message: "Message",
  question: "Question",
  proposal: "Proposal",
  answer: "Answer",
  result: "Result",
  status: "Status",
  decision: "Decision",
  note: "Note",
};

const ADVICE: Record<string, string> = {
  unreachable: "Your message is kept. Sending it again is safe: it will appear once.",
  wrong_name_password: "Someone holds this name here. Choose another, or enter its password if it is yours.",
};

interface Sender {
  author?: string;
  namePassword?: string;
  asOwner?: boolean;
}

interface MessageFormProps {
  roomRef: RoomRef;
  draftKey: string;
  /** The names that a message can be addressed to. */
  addressable: string[];
  /** Names the sender at the moment of sending. A seat or a member needs none, because its call says who it is. */
  postAs?: () => Sender;
  /** Shows who speaks, at the start of the toolbar. */
  speaker?: ReactNode;
  onSent: () => void;
  onFailure?: (failure: Failure) => void;
  ref?: Ref<ComposerHandle>;
  /** Leaves out the kinds of message, which only programs care about. */
  plain?: boolean;
  /** What stands under the toolbar. */
  children?: ReactNode;
}

/** Writes, previews and sends a message. */
export function MessageForm(props: MessageFormProps): ReactNode {
  const { roomRef, draftKey, addressable, postAs, speaker, onSent, onFailure, ref, plain, children } = props;
  const { messages } = useTRPCClient();
  const textarea = useRef<HTMLTextAreaElement>(null);
  const { draft, change, attach, clear } = useDraft(draftKey);
  const { files = [] } = draft;
  const uploads = useUploads(roomRef, files.length, attach);
  // A message with files and no text is sent with the files' names as its text.
  const content = draft.content.trim() ? draft.content : files.map(({ name }) => name).join(", ");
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

  const form = useForm({
    schema: async () => (await import("./message-schema")).messageSchema,
    // The draft holds the text and the retry key, so that both survive a reload.
    initial: {},
    toInput: () => ({
      content,
      files: files.map(({ id }) => id),
      semanticType: draft.semanticType,
      replyTo: draft.replyTo?.seq,
      to: draft.to,
    }),
    labels: { author: "Your name", content: "Message", to: "To", namePassword: "Name password" },
    send(message) {
      const { namePassword, ...sender } = postAs?.() ?? {};
      const attempt = attemptAt({ ...sender, ...message }, draft.attempt);
      change({ attempt });
      return messages.post.mutate({ ...roomRef, ...sender, ...message, namePassword, clientMessageId: attempt.key });
    },
    onSaved() {
      clear();
      returnToWriting();
      onSent();
    },
    explain(error) {
      const failure = failureOf(error);
      onFailure?.(failure);
      return { ...failure, hint: ADVICE[failure.reason ?? "unreachable"] ?? failure.hint };
    },
  });

  function sendWithKeys(event: KeyboardEvent<HTMLFormElement>): void {
    if (event.key !== "Enter" || !(event.metaKey || event.ctrlKey)) return;
    event.preventDefault();
    event.currentTarget.requestSubmit();
  }

  return (
    <Form
      aria-label="Write a message"
      onKeyDown={sendWithKeys}
      form={form}
      incomplete={!content || uploads.unfinished.length > 0}
      className="shrink-0 pb-3 sm:pb-5 print:hidden"
    >
      <FormFailure form={form} />
      <FileDrop
        onFiles={form.isBusy ? undefined : uploads.add}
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
        <AddresseePicker names={addressable} chosen={draft.to ?? []} onChange={(to) => change({ to })} />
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
            dir={sharedDirectionOf(draft.content)}
            aria-label="Message"
            placeholder={plain ? "Say something to the room" : "Add to the conversation, in Markdown"}
            value={draft.content}
            readOnly={form.isBusy}
            onChange={(event) => change({ content: event.target.value })}
            className="placeholder:text-muted block field-sizing-content max-h-[35dvh] min-h-13 w-full resize-none px-4 py-3 font-serif text-lg outline-none"
          />
        )}
        <DraftFiles {...{ files, uploads }} onChange={(kept) => change({ files: kept })} className="ps-4 pe-2.5 pb-2" />
        <div className="flex flex-wrap items-center gap-1 px-2.5 pb-2.5 sm:gap-1.5">
          {speaker}
          {!plain && (
            <Select
              aria-label="Kind of message"
              options={optionsOf(KIND_NAMES)}
              value={draft.semanticType}
              onChange={(semanticType) => change({ semanticType })}
              className="*:border-rule h-8 w-28 shrink-0"
            />
          )}
          <div className="ms-auto flex gap-1 sm:gap-1.5">
            <AttachButton variant="ghost" size="icon" onFiles={uploads.add} />
            <Button
              variant="ghost"
              size="sm"
              aria-pressed={previewing}
              onClick={() => setPreviewing(!previewing)}
              className="aria-pressed:bg-ink/10 aria-pressed:text-ink"
            >
              <Eye aria-hidden /> <span className="max-sm:sr-only">Preview</span>
            </Button>
            <Button
              type="submit"
              size="sm"
              busy={form.isBusy}
              disabled={uploads.unfinished.length > 0}
              title="Ctrl+Enter or ⌘ Enter"
            >
              {!form.isBusy && <SendHorizontal aria-hidden />} <span className="max-sm:sr-only">Send</span>
            </Button>
          </div>
        </div>
        {children}
      </FileDrop>
    </Form>
  );
}
