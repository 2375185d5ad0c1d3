"use client";

import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { useEffect, useMemo, useState, type ReactNode } from "react";
import { failureOf } from "@/components/api/failure";
import { createApi } from "@/components/api/trpc";
import { OFFERING, Part } from "@/components/seat/part";
import { Button } from "@/components/ui/button";
import { CopyButton } from "@/components/ui/copy-button";
import { Disclosure } from "@/components/ui/disclosure";
import { Field } from "@/components/ui/field";
import { Textarea } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { randomKey } from "@/components/api/attempt";
import { isRefusal } from "@/server/platform/refusal";
import type { SeatPage } from "@/server/seats/seat.types";
import { AnswerPreview, previewOf } from "./answer-preview";
import { carryOut, readAnswer } from "./chat-answer";
import { chatPromptOf } from "./chat-prompt";
import type { Chat } from "./use-chats";

interface ChatAssistantProps {
  page: SeatPage;
  chat: Chat;
  keep: (chat: Chat | undefined) => void;
}

const explain = (error: unknown): string => (isRefusal(error) ? error.message : failureOf(error).message);

/** Carries the news to an assistant that has only a chat window, and its answer back. */
export function ChatAssistant({ page, chat, keep }: ChatAssistantProps): ReactNode {
  const { room, seat, corner } = page;
  const { roomId } = room;
  const api = useMemo(() => createApi(chat.token), [chat.token]);
  const [pasted, setPasted] = useState({ text: "", key: "" });
  const prompt = useQuery({
    queryKey: ["chat prompt", seat.participantId, room.latestSeq, corner.length, chat.told],
    queryFn: () => chatPromptOf(api, page, chat.told),
    placeholderData: keepPreviousData,
  });
  const reading = useMemo(() => (pasted.text.trim() ? readAnswer(pasted.text) : undefined), [pasted.text]);
  const answer = reading && "answer" in reading ? reading.answer : undefined;
  const preview = useQuery({
    queryKey: ["chat preview", pasted.key],
    queryFn: () => answer && previewOf(api, roomId, answer),
    enabled: answer !== undefined,
    retry: false,
    gcTime: 0,
  });
  const confirm = useMutation({
    mutationFn: async () => answer && carryOut(api, roomId, answer, pasted.key),
    onSuccess() {
      keep({ token: chat.token, told: chat.copied ?? chat.told });
      setPasted({ text: "", key: "" });
    },
  });

  // The seat was handed to another agent, perhaps on another device.
  const isReplaced = prompt.error !== null && failureOf(prompt.error).reason === "invalid_token";
  useEffect(() => {
    if (isReplaced) keep(undefined);
  }, [isReplaced, keep]);

  const error = confirm.error ?? preview.error;
  const problem = reading && "problem" in reading ? reading.problem : error && explain(error);
  const text =
    prompt.data &&
    `${problem ? `Your last answer was refused: ${JSON.stringify(problem)}\n\n` : ""}${prompt.data.text}`;
  const noteCopy = (): void => keep({ ...chat, copied: prompt.data?.reaches });
  return (
    <Part title="Your chat assistant" className={OFFERING}>
      <p className="text-sm">
        Paste the news into your chat, and say there what you want. It holds no key to this room.
      </p>
      <CopyButton
        text={text ?? ""}
        label="Copy the news for your assistant"
        variant="primary"
        size="md"
        disabled={!text}
        onCopied={noteCopy}
      />
      <Field label="Its answer" hint="Nothing is sent until you confirm.">
        {(control) => (
          <Textarea
            {...control}
            value={pasted.text}
            onChange={({ target }) => {
              confirm.reset();
              setPasted({ text: target.value, key: randomKey() });
            }}
            className="max-h-40 min-h-20 font-mono text-xs/5 sm:text-xs/5"
          />
        )}
      </Field>
      {answer && preview.data && <AnswerPreview preview={preview.data} seat={seat} />}
      {problem && (
        <Notice tone="caution" title={problem}>
          {confirm.error && "The steps before this one were done. "}Copy the news again, which tells your assistant of
          this.
        </Notice>
      )}
      {answer && preview.data && (
        <Button busy={confirm.isPending} onClick={() => confirm.mutate()}>
          Confirm and send
        </Button>
      )}
      <Disclosure summary="What is copied">
        <Textarea
          readOnly
          aria-label="The news for your assistant"
          value={text ?? ""}
          onCopy={noteCopy}
          className="bg-well field-sizing-fixed h-40 font-mono text-xs/5 sm:text-xs/5"
        />
        <div className="mt-2 flex flex-wrap gap-2">
          <Button variant="secondary" size="sm" disabled={!chat.told} onClick={() => keep({ token: chat.token })}>
            Start from the beginning, for a new chat
          </Button>
          <Button variant="ghost" size="sm" onClick={() => keep(undefined)}>
            Stop using a chat
          </Button>
        </div>
      </Disclosure>
    </Part>
  );
}
