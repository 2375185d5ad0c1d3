import { useMutation } from "@tanstack/react-query";
import { useRef, useState, type ReactNode } from "react";
import { attemptAt, type Attempt } from "@/components/api/attempt";
import { FailureNotice } from "@/components/api/failure-notice";
import { useTRPCClient } from "@/components/api/trpc";
import { Monogram } from "@/components/room/monogram";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { cn } from "@/components/ui/cn";
import { Form } from "@/components/ui/form";
import { Input } from "@/components/ui/input";
import type { HostedMessage, HostedRoomView } from "@/server/apps/hosted.types";
import { MessageList, type Speaker } from "./message-list";
import type { RoomAddress } from "./use-hosted-room";

export const ASKED_ID = "asked";

interface CornerProps {
  address: RoomAddress;
  room: HostedRoomView;
  side: Speaker;
  messages: HostedMessage[];
  canAct: boolean;
}

/** What one side and its agent say to each other, and that side's controls. */
export function Corner({ address, room, side, messages, canAct }: CornerProps): ReactNode {
  const { ref, name, color } = side;
  const { hosted } = useTRPCClient();
  const [draft, setDraft] = useState("");
  const attempt = useRef<Attempt>(null);
  const decision = room.pending_decision?.id === ref ? room.pending_decision : null;
  const send = useMutation({
    async mutationFn(text: string): Promise<void> {
      attempt.current = attemptAt([text, decision], attempt.current);
      const request = { ...address, ref, idempotencyKey: attempt.current.key };
      if (decision) await hosted.decide.mutate({ ...request, choice: text, version: room.document?.version });
      else await hosted.write.mutate({ ...request, text });
      attempt.current = null;
    },
  });
  const invitation = decision
    ? "Answer in your own words"
    : room.status === "stuck"
      ? "Write to resume"
      : "Tell the agent";

  return (
    <Card
      id={decision ? ASKED_ID : undefined}
      role="group"
      aria-label={`${name}’s corner`}
      className={cn("flex max-h-[30rem] flex-col gap-3", decision && "border-caution/60")}
    >
      <h3 className="flex items-center gap-2.5 font-serif text-xl wrap-anywhere">
        <Monogram name={name} color={color} className="text-base" />
        <span>
          <bdi>{name}</bdi>’s corner
        </span>
      </h3>
      <MessageList
        label={`Private to ${name}`}
        messages={messages}
        speakers={[side]}
        empty="The other side never sees what is said here."
      />
      {canAct && (
        <Form className="flex flex-col gap-2" onSubmit={() => send.mutate(draft, { onSuccess: () => setDraft("") })}>
          <div className="flex flex-wrap gap-2 empty:hidden">
            {decision?.options.map((option) => (
              <Button
                key={option}
                size="sm"
                disabled={send.isPending}
                onClick={() => send.mutate(option)}
                className="h-auto min-h-8 max-w-full py-1 text-start wrap-anywhere whitespace-normal"
              >
                {option.charAt(0).toUpperCase() + option.slice(1)}
              </Button>
            ))}
          </div>
          <div className="flex gap-2">
            <Input
              aria-label={invitation}
              placeholder={invitation}
              required
              value={draft}
              onChange={({ target }) => setDraft(target.value)}
            />
            <Button type="submit" variant="secondary" busy={send.isPending}>
              Send
            </Button>
          </div>
          <FailureNotice error={send.error} />
        </Form>
      )}
    </Card>
  );
}
