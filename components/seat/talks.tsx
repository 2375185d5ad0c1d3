import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { FailureNotice } from "@/components/api/failure-notice";
import { useTRPC } from "@/components/api/trpc";
import { directionOf } from "@/server/platform/markdown/direction";
import { Conversation } from "@/components/screen/conversation";
import { Button } from "@/components/ui/button";
import type { SeatPage } from "@/server/seats/seat.types";
import { MandateButton } from "./mandate-button";
import { Part } from "./part";
import { isSeated } from "./seat-state";

function WhileAgentSpeaks({ page, cornerId }: { page: SeatPage; cornerId: string }): ReactNode {
  const { room, hosted, linkIsAgents } = page;
  const takeBack = useMutation(useTRPC().seats.setVoice.mutationOptions());
  return (
    <div className="bg-well flex flex-wrap items-center gap-2 rounded-xl px-4 py-3 print:hidden">
      <p className="grow basis-48 text-sm">
        {hosted?.call && !hosted.call.lastFailure ? "Your agent is working on it…" : "Your agent speaks for you here."}
      </p>
      <div className="flex flex-wrap gap-2">
        <Button
          variant="secondary"
          size="sm"
          onClick={() => document.getElementById(cornerId)?.querySelector("textarea")?.focus()}
        >
          Tell it something
        </Button>
        <MandateButton page={page} />
        {!linkIsAgents && (
          <Button
            variant="secondary"
            size="sm"
            busy={takeBack.isPending}
            onClick={() => takeBack.mutate({ roomId: room.roomId, voice: "person" })}
          >
            Take the seat back
          </Button>
        )}
      </div>
      <FailureNotice error={takeBack.error} className="w-full" />
    </div>
  );
}

/** What everyone in the room reads, and the person's way to add to it. */
export function Talks({ id, page, cornerId }: { id: string; page: SeatPage; cornerId: string }): ReactNode {
  const { room, seat } = page;
  return (
    <Part id={id} title="The talks">
      {room.topic && (
        <p dir={directionOf(room.topic)} className="text-muted text-sm wrap-anywhere whitespace-pre-wrap">
          {room.topic}
        </p>
      )}
      <Conversation seat={seat}>
        <div className="h-2" />
      </Conversation>
      {isSeated(page) && seat.voice !== "person" && <WhileAgentSpeaks page={page} cornerId={cornerId} />}
    </Part>
  );
}
