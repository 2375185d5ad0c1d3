import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from "react";
import { DocumentPanel } from "@/components/document/document-panel";
import { OfferChart } from "@/components/document/offer-chart";
import { cn } from "@/components/ui/cn";
import type { SeatPage } from "@/server/seats/seat.types";
import { Decision } from "./decision";
import { ASKING, Part } from "./part";
import { Question } from "./question";
import { isAskedToApprove, isSeated } from "./seat-state";
import { useLookedAt } from "./use-looked-at";
import { WriteButtons, WriteDialogs } from "./write-buttons";
import type { Writing } from "./writing";

/** Tells when the reader has got as far as this. */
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
  const { room, seat, question, hosted } = page;
  const newest = page.document?.version ?? 0;
  const { known, lookAt } = useLookedAt(seat.participantId, newest);
  const [noticed, setNoticed] = useState(newest);
  // The first version replaces nothing.
  if (noticed === 0 && newest > 0) setNoticed(newest);
  const isAsked = isAskedToApprove(page);
  const recommendation = question?.asks === "approval" ? question : null;
  const limits = Object.fromEntries(
    Object.entries(hosted?.mandate ?? {}).flatMap(([key, { limit }]) => (limit === undefined ? [] : [[key, limit]])),
  );
  const [writing, setWriting] = useState<Writing | null>(null);
  const buttons = isSeated(page) && <WriteButtons page={page} onChoose={setWriting} />;

  function onSaved({ version }: { version: number }): void {
    setWriting(null);
    setNoticed(Math.max(noticed, version));
    lookAt(version);
  }

  return (
    <Part id={id} title={isAsked ? "For you to approve" : "The document"} className={cn(isAsked && ASKING, className)}>
      {recommendation && (
        <p role="status" className="font-serif text-xl/snug">
          Your agent recommends version {recommendation.version}. The last word is yours.
        </p>
      )}
      {newest === 0 ? (
        <>
          <p className="text-muted text-sm">
            Nothing is written yet. Whatever you settle goes here, and is agreed once everyone approves the same words.
          </p>
          <OfferChart room={room} limits={limits} />
          {buttons}
        </>
      ) : (
        <DocumentPanel
          room={room}
          limits={limits}
          changedSince={page.document?.agreed ? undefined : known || undefined}
          actions={(shown) => (
            <>
              {shown.version <= noticed && <Bookmark key={shown.version} onReach={() => lookAt(shown.version)} />}
              {isSeated(page) && (
                <Decision
                  {...{ page, shown, noticed }}
                  onNotice={() => setNoticed(shown.version)}
                  onApproved={onApproved}
                />
              )}
              {recommendation && <Question roomId={room.roomId} question={recommendation} />}
              {buttons}
            </>
          )}
        />
      )}
      <WriteDialogs {...{ page, writing, onSaved }} onCancel={() => setWriting(null)} />
    </Part>
  );
}
