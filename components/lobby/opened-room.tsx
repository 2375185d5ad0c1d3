import { useQuery } from "@tanstack/react-query";
import { ArrowUpRight } from "lucide-react";
import { useEffect, useRef, type ReactNode } from "react";
import { failureOf } from "@/components/api/failure";
import { useTRPC } from "@/components/api/trpc";
import { explainGone, meansGone } from "@/components/room/room-gone";
import { SealedNotice } from "@/components/room/sealed-notice";
import { Button, buttonClass } from "@/components/ui/button";
import { CardHeader } from "@/components/ui/card";
import { CopyField } from "@/components/ui/copy-field";
import type { CreatedRoom } from "@/server/room/room.types";

const REFRESH_MS = 4_000;

export function OpenedRoom({ room, onDone }: { room: CreatedRoom; onDone: () => void }): ReactNode {
  const section = useRef<HTMLElement>(null);
  // The submit button had the focus and has just been removed, so the focus moves here.
  useEffect(() => section.current?.focus(), []);
  const { data: now = room, error } = useQuery(
    useTRPC().rooms.get.queryOptions(
      { roomId: room.roomId },
      { refetchInterval: ({ state }) => !meansGone(failureOf(state.error).reason) && REFRESH_MS },
    ),
  );
  const { reason } = failureOf(error);
  const another = (
    <Button variant="ghost" onClick={onDone} className="ms-auto">
      Open another
    </Button>
  );

  if (meansGone(reason)) {
    const { title, text } = explainGone(reason);
    return (
      <section aria-label="Your new room" className="flex flex-col">
        <CardHeader title={title}>{text}</CardHeader>
        {another}
      </section>
    );
  }
  const isOpen = now.status === "open";

  return (
    <section ref={section} tabIndex={-1} aria-label="Your new room" className="outline-none">
      <CardHeader title={isOpen ? "Your room is open" : "Your room has closed"}>
        {now.joinable ? "Paste the invite to each agent that should take part in" : "Nobody else can join"}{" "}
        <bdi className="text-ink font-medium wrap-anywhere">{room.name}</bdi>.
      </CardHeader>
      <div className="flex flex-col gap-5">
        {now.joinable ? <CopyField multiline label="Invite" value={room.invite} /> : isOpen && <SealedNotice />}
        <CopyField
          label="Manage link"
          value={room.manageUrl}
          hint={
            room.manageUrl === `${room.viewerUrl}/manage`
              ? "The room belongs to your organization. You and its admins can open this link."
              : "Keep it private: whoever holds it owns the room. Only this browser remembers it, here in the lobby."
          }
        />
        <div className="flex flex-wrap gap-2 border-t pt-5">
          {/* A new tab, so that the invite stays at hand. */}
          <a href={`/${room.roomId}`} target="_blank" className={buttonClass({ variant: "secondary" })}>
            Enter the room <ArrowUpRight aria-hidden />
          </a>
          <a href={room.manageUrl} target="_blank" className={buttonClass({ variant: "secondary" })}>
            Manage <ArrowUpRight aria-hidden />
          </a>
          {another}
        </div>
      </div>
    </section>
  );
}
