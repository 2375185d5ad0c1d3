import { useInfiniteQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useController } from "react-hook-form";
import { useTRPCClient } from "@/components/api/trpc";
import { directionOf } from "@/server/platform/markdown/direction";
import { Badge } from "@/components/ui/badge";
import { Notice } from "@/components/ui/notice";
import { LocalTime } from "@/components/ui/time";
import type { ProposalView } from "@/server/coordination/object.types";
import { ageWarningOf } from "@/server/coordination/views/source-age";
import { CorrectionsOfLine } from "../correction-note";
import { ListEnd, Name, Words } from "../parts";
import { useRecord } from "../record-context";

const REFRESH_MS = 5000;

/** The server checks only who wrote a message, so the owner must be shown when one cannot be about this text. */
function Age({ seq, proposal }: { seq: number; proposal: ProposalView }): ReactNode {
  if (seq <= proposal.worded_after_sequence) return <Badge tone="caution">Older than this revision</Badge>;
  return seq <= proposal.created_after_sequence && <Badge>Older than this revision, same wording</Badge>;
}

interface ApprovalPickerProps {
  name: string;
  author: string;
  proposal: ProposalView;
}

/** One approver's own messages, newest first and in full, to choose the approving one from. */
export function ApprovalPicker({ name, author, proposal }: ApprovalPickerProps): ReactNode {
  const { coordination: api } = useTRPCClient();
  const { roomRef } = useRecord();
  const { field } = useController({ name });
  const { data, error, hasNextPage, fetchNextPage } = useInfiniteQuery({
    queryKey: ["messages-by", roomRef, author],
    initialPageParam: undefined as number | undefined,
    queryFn: ({ pageParam: before }) => api.messagesBy.query({ ...roomRef, author, before }),
    getNextPageParam: ({ messages, has_more }) => (has_more ? messages.at(-1)?.seq : undefined),
    refetchInterval: REFRESH_MS,
    gcTime: 0,
  });
  const messages = data?.pages.flatMap((page) => page.messages);
  const chosen = messages?.find(({ id }) => id === field.value);
  const warning = chosen && ageWarningOf(chosen.seq, proposal);
  return (
    <fieldset className="min-w-0">
      <legend className="text-muted mb-1.5 text-sm">
        Approval by <Name label={author} />
      </legend>
      <div className="max-h-64 divide-y overflow-y-auto rounded-lg border">
        {messages?.length === 0 && (
          <p className="text-muted p-3 text-sm">Nobody has written under exactly this name yet.</p>
        )}
        {messages?.map(({ id, seq, content, createdAt }) => (
          <label key={id} className="has-checked:bg-well flex cursor-pointer items-start gap-2.5 p-3 text-sm">
            <input
              type="radio"
              name={name}
              checked={field.value === id}
              onChange={() => field.onChange(id)}
              className="accent-accent mt-0.5 size-4 shrink-0"
            />
            <span className="min-w-0">
              <span className="text-muted flex min-h-5 flex-wrap items-center gap-x-2 text-xs">
                Line {seq} <LocalTime value={createdAt} /> <Age seq={seq} proposal={proposal} />
              </span>
              <span
                translate="no"
                dir={directionOf(content)}
                className="mt-1 block overflow-clip wrap-anywhere whitespace-pre-line"
              >
                {content}
              </span>
            </span>
          </label>
        ))}
        <ListEnd list={{ error, loadMore: hasNextPage ? () => void fetchNextPage() : undefined }} />
      </div>
      {chosen && <CorrectionsOfLine seq={chosen.seq} />}
      {warning && (
        <Notice tone="caution" title={warning} className="mt-2">
          The record will say so, and quote line {chosen.seq}:
          <Words className="mt-1 line-clamp-4 font-serif text-base">“{chosen.content}”</Words>
        </Notice>
      )}
    </fieldset>
  );
}
