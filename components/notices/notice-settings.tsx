import { useQuery } from "@tanstack/react-query";
import { Mail, MessagesSquare } from "lucide-react";
import { useState, type ReactNode } from "react";
import { FailureNotice } from "@/components/api/failure-notice";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { readDevice } from "./browser-push";
import { ChatForm, EmailForm } from "./channel-forms";
import { ChannelRow } from "./channel-row";
import { PushButton } from "./push-button";
import { useChannels } from "./use-channels";

/** The channels by which a seat's person is notified. The tRPC client in context must carry the seat page's key. */
export function NoticeSettings({ roomId }: { roomId: string }): ReactNode {
  const { data, error } = useChannels(roomId);
  const { data: device, refetch: rereadDevice } = useQuery({ queryKey: ["push device"], queryFn: readDevice });
  const [adding, setAdding] = useState<"email" | "chat" | null>(null);
  const close = (): void => setAdding(null);
  if (!data) return <FailureNotice error={error} />;

  const { channels, canMail } = data;
  const isThisDevice = ({ address }: { address: string }): boolean => address === device?.endpoint;
  return (
    <>
      <p className="text-muted text-sm text-pretty">
        You need not keep this page open. We can tell you when you are asked something, when the other side arrives or
        votes to close, and when the room agrees, closes or gets stuck. Never of each message.
      </p>
      {channels.length > 0 && (
        <ul className="my-1 divide-y">
          {channels.map((channel) => (
            <ChannelRow key={channel.id} roomId={roomId} channel={channel} isThisDevice={isThisDevice(channel)} />
          ))}
        </ul>
      )}
      <div className="flex flex-wrap gap-2">
        {device?.canPush && !channels.some(isThisDevice) && <PushButton roomId={roomId} onAdded={rereadDevice} />}
        {canMail && (
          <Button variant="secondary" onClick={() => setAdding("email")}>
            <Mail aria-hidden /> By e-mail
          </Button>
        )}
        <Button variant="secondary" onClick={() => setAdding("chat")}>
          <MessagesSquare aria-hidden /> In Slack, Discord or ntfy
        </Button>
      </div>
      {device?.canPush === false && (
        <p className="text-muted text-xs">
          This browser cannot show notifications here. On an iPhone, tap Share, then Add to Home Screen, and open the
          page from there.
        </p>
      )}
      <Dialog open={adding === "email"} onClose={close} title="Be told by e-mail">
        <EmailForm roomId={roomId} onClose={close} />
      </Dialog>
      <Dialog open={adding === "chat"} onClose={close} title="Be told in a chat app">
        <ChatForm roomId={roomId} onClose={close} />
      </Dialog>
    </>
  );
}
