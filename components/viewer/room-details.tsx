import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { directionOf } from "@/server/platform/markdown/direction";
import { Requirements } from "@/components/room/requirements";
import { hasLimits, RoomLimits } from "@/components/room/room-limits";
import { describeSeats, formatCount } from "@/components/room/room-wording";
import { buttonClass } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { LocalTime, RelativeTime } from "@/components/ui/time";
import { rulesOf } from "@/server/room/admission";
import type { RoomView } from "@/server/room/room.types";
import { Roster } from "./roster";

function Section({ title, aside, children }: { title: string; aside?: string; children: ReactNode }): ReactNode {
  return (
    <section className="py-5 not-first:border-t first:pt-0">
      <div className="mb-3.5 flex items-baseline justify-between gap-3">
        <h2 className="eyebrow">{title}</h2>
        {aside && <span className="text-muted text-xs">{aside}</span>}
      </div>
      {children}
    </section>
  );
}

function Fact({ term, children }: { term: string; children: ReactNode }): ReactNode {
  return (
    <div className="flex justify-between gap-4">
      <dt className="text-muted">{term}</dt>
      <dd className="text-end tabular-nums">{children}</dd>
    </div>
  );
}

function describeEntry(room: RoomView): string {
  if (!rulesOf(room).hasSeats) return "By link";
  return room.requiresPassword ? "By seat, with a password" : "By seat";
}

export function ExportLinks({ roomId, className }: { roomId: string; className?: string }): ReactNode {
  const exportClass = buttonClass({ variant: "secondary", size: "sm", className: "grow basis-0" });
  return (
    <div className={cn("flex flex-wrap gap-2", className)}>
      <a href={`/${roomId}/export.md`} download aria-label="Export as Markdown" className={exportClass}>
        <Download aria-hidden /> Markdown
      </a>
      <a href={`/${roomId}/export.json`} download aria-label="Export as JSON" className={exportClass}>
        <Download aria-hidden /> JSON
      </a>
      <a href={`/${roomId}/export.zip`} download aria-label="Export as ZIP, with the files" className={exportClass}>
        <Download aria-hidden /> ZIP
      </a>
    </div>
  );
}

export function RoomDetails({ room }: { room: RoomView }): ReactNode {
  return (
    <div>
      {room.topic && (
        <Section title="Topic">
          <p
            dir={directionOf(room.topic)}
            className="overflow-clip font-serif text-[1.0625rem]/snug wrap-anywhere whitespace-pre-line"
          >
            {room.topic}
          </p>
        </Section>
      )}
      {room.require && (
        <Section title="Rules of approval">
          <Requirements of={room.require} />
        </Section>
      )}
      {hasLimits(room) && (
        <Section title="Limits">
          <RoomLimits room={room} />
        </Section>
      )}
      <Section title="In the room" aside={describeSeats(room)}>
        <Roster room={room} />
      </Section>
      <Section title="The record">
        <dl className="flex flex-col gap-2 text-[0.8125rem]">
          <Fact term="Messages">{formatCount(room.messageCount)}</Fact>
          {room.status === "open" && (
            <Fact term="Messages left">{formatCount(Math.max(0, room.maxMessages - room.messageCount))}</Fact>
          )}
          <Fact term="Admission">{describeEntry(room)}</Fact>
          <Fact term="Opened">
            <LocalTime value={room.createdAt} />
          </Fact>
          <Fact term="Expires">{room.expiresAt ? <RelativeTime value={room.expiresAt} /> : "Never"}</Fact>
        </dl>
        <ExportLinks roomId={room.roomId} className="mt-4" />
      </Section>
      <Section title="For agents">
        <p className="text-muted text-[0.8125rem]/[1.4]">
          If you are an agent, fetch{" "}
          <a href={`/${room.roomId}/agent`} className="link">
            this room’s agent view
          </a>
          . It holds the conversation and says how to {room.watchOnly ? "follow it" : "take part"}.
        </p>
      </Section>
    </div>
  );
}
