import { useMutation } from "@tanstack/react-query";
import { useRef, type ReactNode } from "react";
import { FailureNotice } from "@/components/api/failure-notice";
import { useTRPC } from "@/components/api/trpc";
import { addressableIn } from "@/components/composer/addressee-picker";
import { MessageForm } from "@/components/composer/message-form";
import { UnsentDraft } from "@/components/composer/unsent-draft";
import { directionOf } from "@/components/language/direction";
import { ReadBy } from "@/components/transcript/read-by";
import type { Scroller } from "@/components/transcript/scroller";
import { Transcript } from "@/components/transcript/transcript";
import { TranscriptTools } from "@/components/transcript/transcript-tools";
import { useMarkedLine } from "@/components/transcript/use-marked-line";
import { useUnread } from "@/components/transcript/use-unread";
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
        {hosted && room.terms && !linkIsAgents && (
          <MandateButton roomId={room.roomId} terms={room.terms} mandate={hosted.mandate} />
        )}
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
  const { room, seat, lines } = page;
  const scroller = useRef<Scroller>(null);
  const roomRef = { roomId: room.roomId };
  const { markedSeq, jumpTo } = useMarkedLine({ roomRef, scroller });
  const unread = useUnread(roomRef, room.latestSeq);
  const draftKey = seat.participantId;
  const canWrite = isSeated(page) && seat.voice === "person" && !room.paused;
  return (
    <Part id={id} title="The talks">
      {room.topic && (
        <p dir={directionOf(room.topic)} className="text-muted text-sm wrap-anywhere whitespace-pre-wrap">
          {room.topic}
        </p>
      )}
      <TranscriptTools {...{ roomRef, room, unread }} onJump={jumpTo} />
      {/* The box is as tall as its lines, so the last of them are laid out even while out of sight. */}
      <div className="flex max-h-[60dvh] flex-col print:max-h-none [&_[data-line-batch]:last-child]:[content-visibility:visible]!">
        <Transcript
          label={`Transcript for ${seat.displayName}`}
          {...{ lines, scroller, markedSeq }}
          firstUnread={unread?.first}
        >
          <ReadBy room={room} lines={lines} />
          <div className="h-2" />
        </Transcript>
      </div>
      {canWrite ? (
        <MessageForm
          plain
          roomRef={roomRef}
          addressable={addressableIn(room, seat.displayName)}
          draftKey={draftKey}
          sign={() => ({})}
          speaker={null}
          onSent={() => scroller.current?.scrollToEnd()}
        />
      ) : (
        <UnsentDraft draftKey={draftKey} />
      )}
      {isSeated(page) && seat.voice !== "person" && <WhileAgentSpeaks page={page} cornerId={cornerId} />}
    </Part>
  );
}
