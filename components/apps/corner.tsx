import type { ReactNode } from "react";
import { useTRPCClient } from "@/components/api/trpc";
import { TextField } from "@/components/form/fields";
import { Form, FormFailure } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { Monogram } from "@/components/room/monogram";
import { Transcript } from "@/components/transcript/transcript";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { cn } from "@/components/ui/cn";
import { cornerRequest } from "@/server/apps/hosted-requests.types";
import type { HostedRoomView } from "@/server/apps/hosted.types";
import type { MessageView } from "@/server/room/message.types";
import type { Speaker } from "./hosted-lines";
import type { RoomAddress } from "./use-hosted-room";

export const ASKED_ID = "asked";

interface CornerProps {
  address: RoomAddress;
  room: HostedRoomView;
  side: Speaker;
  lines: MessageView[];
  canAct: boolean;
}

/** What one side and its agent say to each other, and that side's controls. */
export function Corner({ address, room, side, lines, canAct }: CornerProps): ReactNode {
  const { ref, name, color } = side;
  const { hosted } = useTRPCClient();
  const decision = room.pending_decision?.id === ref ? room.pending_decision : null;
  const form = useForm({
    schema: cornerRequest,
    initial: { text: "" },
    // The same words in answer to another question are another request.
    toInput: (values) => ({ ...values, decision }),
    async send({ text }, idempotencyKey) {
      const request = { ...address, ref, idempotencyKey };
      if (decision) await hosted.decide.mutate({ ...request, choice: text, version: room.document?.version });
      else await hosted.write.mutate({ ...request, text });
    },
    afterwards: "clear",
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
      <Transcript label={`Private to ${name}`} lines={lines}>
        {lines.length === 0 && <p className="text-muted text-sm">The other side never sees what is said here.</p>}
      </Transcript>
      {canAct && (
        <Form form={form}>
          <div className="flex flex-wrap gap-2 empty:hidden">
            {decision?.options.map((option) => (
              <Button
                key={option}
                size="sm"
                disabled={form.isBusy}
                onClick={({ detail: clicks }) => clicks < 2 && form.sendInstead({ text: option })}
                className="h-auto min-h-8 max-w-full py-1 text-start wrap-anywhere whitespace-normal"
              >
                {option.charAt(0).toUpperCase() + option.slice(1)}
              </Button>
            ))}
          </div>
          <div className="flex items-start gap-2">
            <TextField label={invitation} name="text" placeholder={invitation} fieldClassName="grow *:first:sr-only" />
            <Button type="submit" variant="secondary" busy={form.isBusy}>
              Send
            </Button>
          </div>
          <FormFailure form={form} />
        </Form>
      )}
    </Card>
  );
}
