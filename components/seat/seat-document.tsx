import { useMutation } from "@tanstack/react-query";
import { useCallback, useEffect, useEffectEvent, useRef, useState, type ReactNode } from "react";
import { onDemand } from "@/components/api/on-demand";
import { useTRPC } from "@/components/api/trpc";
import { useMakeTerm } from "@/components/comments/make-term";
import type { Reviewer } from "@/components/comments/review-state";
import { DocumentPanel } from "@/components/document/document-panel";
import { EarlyPasskey } from "@/components/keys/key-setting";
import { Markdown } from "@/components/markdown/markdown";
import { Requirements } from "@/components/room/requirements";
import { RoomLimits } from "@/components/room/room-limits";
import { useIsLocked } from "@/components/signers/use-standing";
import { WhoSignsList } from "@/components/signers/who-signs";
import { cn } from "@/components/ui/cn";
import { goTo } from "@/components/ui/go-to";
import type { SeatPage } from "@/server/seats/seat.types";
import { Decision } from "./decision";
import { MandateButton } from "./mandate-button";
import { ASKING, Part } from "./part";
import { PartyTrouble } from "./party-trouble";
import { Question } from "./question";
import { isAskedToApprove, isSeated, ownPartyOf } from "./seat-state";
import { WriteButtons, WriteDialogs } from "./write-buttons";
import type { Writing } from "./writing";

const OfferChart = onDemand(async () => (await import("@/components/document/offer-chart")).OfferChart);

/** Calls `onReach` when this point of the page scrolls into view. */
function Bookmark({ onReach }: { onReach: () => void }): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const reach = useEffectEvent(onReach);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => entries.some((entry) => entry.isIntersecting) && reach());
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return <div ref={element} className="-mb-4" />;
}

interface SeatDocumentProps {
  id: string;
  page: SeatPage;
  onApproved: () => void;
  className: string;
}

export function SeatDocument({ id, page, onApproved, className }: SeatDocumentProps): ReactNode {
  const { room, approvalRequest, knownVersion } = page;
  const newest = page.document?.version ?? 0;
  const look = useMutation(useTRPC().seats.look.mutationOptions({ retry: 2 }));
  const [noticed, setNoticed] = useState(newest);
  // The first version replaces no other, so it need not be acknowledged.
  if (noticed === 0 && newest > 0) setNoticed(newest);
  const isAsked = isAskedToApprove(page);
  // A version counts as read only when the seat's own person reads it, and not an admin or an agent.
  const recordsReading = useIsLocked(page) === false && !page.isStandIn && !page.linkIsAgents;
  const limits = Object.fromEntries(
    Object.entries(page.mandate ?? {}).flatMap(([key, { limit }]) => (limit === undefined ? [] : [[key, limit]])),
  );
  const [writing, setWriting] = useState<Writing | null>(null);
  const buttons = isSeated(page) && <WriteButtons page={page} onChoose={setWriting} />;
  const signers = isSeated(page) && <WhoSignsList page={page} />;

  const decision = useRef<HTMLDivElement>(null);
  // The person knows a version that they made by accepting or marking, unless it builds on one that they have not acknowledged.
  const onWritten = useCallback<Reviewer["onWritten"]>(
    ({ version, baseVersion }) => setNoticed((last) => (last === baseVersion ? version : last)),
    [],
  );
  const makeTerm = useMakeTerm(room, onWritten);
  const reviewer: Reviewer = {
    seatId: page.seat.participantId,
    isSeated: isSeated(page),
    isParty: ownPartyOf(page) !== undefined,
    onWritten,
    selectionActions: makeTerm.selectionActions,
  };

  function onSaved({ version }: { version: number }): void {
    setWriting(null);
    setNoticed(Math.max(noticed, version));
  }

  return (
    <Part id={id} title={isAsked ? "For you to approve" : "The document"} className={cn(isAsked && ASKING, className)}>
      {approvalRequest && (
        <figure aria-live="polite" className="[&_.markdown]:text-xl/snug">
          <figcaption className="text-muted text-sm">
            You are asked to decide on version {approvalRequest.version}.
          </figcaption>
          <Markdown text={approvalRequest.reason} />
        </figure>
      )}
      <Requirements of={room.require} />
      <RoomLimits room={room} />
      {newest === 0 && isSeated(page) && <EarlyPasskey page={page} />}
      {newest === 0 ? (
        <>
          <p className="text-muted text-sm">
            Nothing is written yet. Whatever you settle goes here, and is agreed once everyone approves the same words.
          </p>
          {room.terms && <OfferChart room={room} limits={limits} />}
          {signers}
          {buttons}
        </>
      ) : (
        <DocumentPanel
          room={room}
          limits={limits}
          reviewer={reviewer}
          onGoToApproval={page.awaitsMyApproval ? () => goTo(decision.current) : undefined}
          changedSince={page.document?.agreed ? undefined : knownVersion || undefined}
          actions={(shown) => (
            <>
              {recordsReading && shown.version <= noticed && shown.version > knownVersion && (
                <Bookmark
                  key={shown.version}
                  onReach={() => look.mutate({ roomId: room.roomId, version: shown.version })}
                />
              )}
              {isSeated(page) && shown.version === newest && (
                <PartyTrouble page={page} onChoose={() => setWriting("words")} />
              )}
              {!shown.agreed && signers}
              <div ref={decision} tabIndex={-1} className="outline-none empty:hidden">
                <Decision
                  {...{ page, shown, noticed }}
                  onNotice={() => setNoticed(shown.version)}
                  onApproved={onApproved}
                />
              </div>
              {/* A bargainer reads no words, so only new limits can change its mind. */}
              {approvalRequest &&
                (page.hosted?.bargains ? (
                  <MandateButton page={page} />
                ) : (
                  <Question roomId={room.roomId} question={approvalRequest} />
                ))}
              {buttons}
            </>
          )}
        />
      )}
      <WriteDialogs {...{ page, writing, onSaved }} onCancel={() => setWriting(null)} />
      {makeTerm.dialog}
    </Part>
  );
}
