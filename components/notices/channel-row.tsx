import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { FailureNotice } from "@/components/api/failure-notice";
import { useTRPC } from "@/components/api/trpc";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Row } from "@/components/ui/row";
import { RelativeTime } from "@/components/ui/time";
import { CHAT_NAMES } from "@/components/webhooks/wording";
import type { Channel } from "@/server/notices/notice.types";
import { CodeForm } from "./channel-forms";
import { useShowChannels } from "./use-channels";

function labelOf({ format, address }: Channel, isThisDevice: boolean): string {
  if (format === "push") return isThisDevice ? "This device" : "Another device";
  return format === "email" ? address : `${CHAT_NAMES[format]}, at ${address}`;
}

function standingOf({ status, problem, isSending, lastSentAt }: Channel): ReactNode {
  if (status === "stopped") return `${problem ?? "Nothing got through for a day."} Remove it, and add it anew.`;
  if (isSending) return "Sending…";
  if (problem) return `The last one did not arrive. ${problem}`;
  if (status === "awaits_code")
    return "We sent you a code. If it is not even among your spam, add the address again for a new one.";
  if (!lastSentAt) return "Nothing sent yet.";
  return (
    <>
      Last sent <RelativeTime value={lastSentAt} />.
    </>
  );
}

interface ChannelRowProps {
  roomId: string;
  channel: Channel;
  isThisDevice: boolean;
}

export function ChannelRow({ roomId, channel, isThisDevice }: ChannelRowProps): ReactNode {
  const { notices } = useTRPC();
  const onSuccess = useShowChannels(roomId);
  const test = useMutation(notices.test.mutationOptions({ onSuccess }));
  const remove = useMutation(notices.remove.mutationOptions({ onSuccess }));
  const { id: channelId, format, status } = channel;
  const ref = { roomId, channelId };
  const controls = (
    <div className="flex gap-2">
      {format !== "email" && status === "active" && (
        <Button variant="secondary" size="sm" busy={test.isPending} onClick={() => test.mutate(ref)}>
          Send a test
        </Button>
      )}
      <Button variant="secondary" size="sm" busy={remove.isPending} onClick={() => remove.mutate(ref)}>
        Remove
      </Button>
    </div>
  );
  const badge = status === "stopped" && <Badge tone="danger">Stopped</Badge>;
  return (
    <Row label={labelOf(channel, isThisDevice)} badge={badge} controls={controls}>
      <p aria-live="polite">{standingOf(channel)}</p>
      {status === "awaits_code" && <CodeForm {...ref} />}
      <FailureNotice error={test.error ?? remove.error} className="mt-2" />
    </Row>
  );
}
