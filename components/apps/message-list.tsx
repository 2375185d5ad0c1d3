import type { ReactNode } from "react";
import { Markdown } from "@/components/markdown/markdown";
import { Monogram } from "@/components/room/monogram";
import { Scroller } from "@/components/transcript/scroller";
import { LocalTime } from "@/components/ui/time";
import type { HostedMessage } from "@/server/apps/hosted.types";

export interface Speaker {
  ref: string;
  name: string;
  color: string;
}

interface MessageListProps {
  label: string;
  messages: HostedMessage[];
  speakers: Speaker[];
  /** Said while there are no messages. */
  empty: string;
}

function Speech({ message, speaker }: { message: HostedMessage; speaker: Speaker }): ReactNode {
  const { channel, role, text, created_at } = message;
  const name = channel === "corner" && role === "agent" ? "Its agent" : speaker.name;
  return (
    <article className="flex gap-3">
      {channel === "talks" && <Monogram name={speaker.name} color={speaker.color} />}
      <div className="min-w-0 grow">
        <p className="text-sm wrap-anywhere">
          <bdi className="font-semibold">{name}</bdi>{" "}
          <LocalTime value={created_at} format="clock" className="text-muted ms-1 text-xs" />
        </p>
        <Markdown text={text} />
      </div>
    </article>
  );
}

export function MessageList({ label, messages, speakers, empty }: MessageListProps): ReactNode {
  return (
    <Scroller label={label} onAtBottomChange={() => undefined}>
      <div role="log" data-sheaf className="flex flex-col gap-4 py-1">
        {messages.length === 0 && <p className="text-muted text-sm">{empty}</p>}
        {messages.map((message) => {
          const speaker = message.role !== "system" && speakers.find(({ ref }) => ref === message.from);
          return (
            <div key={message.id} data-seq>
              {speaker ? (
                <Speech message={message} speaker={speaker} />
              ) : (
                <p className="text-muted text-center text-xs wrap-anywhere">{message.text}</p>
              )}
            </div>
          );
        })}
      </div>
    </Scroller>
  );
}
