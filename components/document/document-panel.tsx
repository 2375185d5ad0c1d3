import { Printer } from "lucide-react";
import { lazy, Suspense, useDeferredValue, useState, type ReactNode } from "react";
import { flushSync } from "react-dom";
import { FailureNotice } from "@/components/api/failure-notice";
import { onDemand } from "@/components/api/on-demand";
import type { Reviewer } from "@/components/comments/review-state";
import type { Sheet } from "@/components/comments/shown-text";
import { directionOf } from "@/server/platform/markdown/direction";
import { VisibleText } from "@/components/markdown/visible-text";
import { titleOf } from "@/components/room/room-title";
import { useScreen } from "@/components/screen/room-screen";
import { Button } from "@/components/ui/button";
import { Digest } from "@/components/ui/digest";
import { Disclosure } from "@/components/ui/disclosure";
import { EmptyState } from "@/components/ui/empty-state";
import { Select, type Option } from "@/components/ui/input";
import { useLandmark } from "@/components/ui/landmark";
import { Tabs } from "@/components/ui/tabs";
import { LocalTime } from "@/components/ui/time";
import { WordDownload } from "@/components/word/word-download";
import type { DocumentView } from "@/server/documents/document.types";
import type { RoomView } from "@/server/room/room.types";
import { isLong } from "./long-document";
import { useVersion, useVersions } from "./use-document";
import { ValuesList } from "./values-list";
import { VersionChanges } from "./version-changes";
import { VersionFiles } from "./version-files";
import { VersionStanding } from "./version-standing";
import { VersionText } from "./version-text";
import { VersionWords, type Reading } from "./version-words";

const OfferChart = onDemand(async () => (await import("./offer-chart")).OfferChart);
const CertificateSummary = onDemand(async () => (await import("./certificate-summary")).CertificateSummary);

const Review = lazy(async () => ({ default: (await import("@/components/comments/review")).Review }));

const READINGS = [
  { value: "text", label: "Text" },
  { value: "changes", label: "Changes" },
  { value: "source", label: "Source" },
] as const;

interface DocumentPanelProps {
  room: RoomView;
  /** The version that the reader last saw. What has changed since then is shown above the text. */
  changedSince?: number;
  /** Renders the controls under the text, given the version that is on screen. */
  actions?: (shown: DocumentView) => ReactNode;
  /** The seat's private limits, for the chart of offers. Only a seat's own page has them. */
  limits?: Record<string, number>;
  /** The seat that may comment. Without one, the comments can only be read. */
  reviewer?: Reviewer;
  /** Set while the reader has the newest version to approve. */
  onGoToApproval?: () => void;
}

/** The room's document. It follows the newest version until the reader picks another. */
export function DocumentPanel(props: DocumentPanelProps): ReactNode {
  const { room, changedSince, actions, limits, reviewer, onGoToApproval } = props;
  const { commentCounts } = useScreen();
  const [sheet, setSheet] = useState<Sheet | null>(null);
  const landmark = useLandmark("Document");
  const { roomId, documentVersion: newest = 0 } = room;
  const [picked, pick] = useState<number>();
  const [pickedBase, pickBase] = useState<number>();
  const [pickedReading, setReading] = useState<Reading>("text");
  // A closed room opens on its agreed version, rather than on a later amendment that was never agreed.
  const followed = room.status === "closed" ? (room.agreedVersion ?? newest) : newest;
  const { data: fetched, error } = useVersion(roomId, picked ?? followed);
  // A long text is formatted in steps, so that typing goes on. Its number and its buttons change together with it.
  const words = useDeferredValue(fetched);
  const { data: summaries = [], error: versionsError } = useVersions(room);

  if (newest === 0) {
    return (
      <>
        <EmptyState title="No document yet">
          Any party can write a draft, which binds nobody until all of them approve it.
        </EmptyState>
        {room.terms && <OfferChart room={room} limits={limits} />}
      </>
    );
  }
  if (!words)
    return error ? <FailureNotice error={error} /> : <p className="text-muted text-sm">Fetching the document…</p>;

  const { version } = words;
  const shown: DocumentView = {
    // The words are cached for good, so whatever can change is taken from the fresh summary alone.
    ...(summaries.find((each) => each.version === version) ?? words),
    text: words.text,
    currentVersion: Math.max(newest, version),
    agreedVersion: room.agreedVersion ?? null,
  };
  const versions = summaries.toReversed().map(({ version: each, agreed }): Option<number> => {
    return [each, `Version ${each}${agreed ? " · agreed" : each === newest && newest > 1 ? " · newest" : ""}`];
  });
  if (!versions.some(([each]) => each === version)) versions.unshift([version, `Version ${version}`]);
  const base = [pickedBase, changedSince, version - 1].find((each) => each && each !== version) ?? newest;
  const readings = READINGS.filter(({ value }) => value !== "changes" || newest > 1);

  const show = (chosen: number): void => pick(chosen === followed ? undefined : chosen);

  function print(): void {
    flushSync(() => setReading("text"));
    window.print();
  }

  return (
    <section aria-label={landmark} className="printed-alone flex min-w-0 flex-col gap-4">
      <div className="hidden print:block">
        <p dir={directionOf(room.name)} className="mb-2 font-serif text-2xl wrap-anywhere">
          {titleOf(room)}
        </p>
        <div className="double-rule" />
      </div>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
        <h2 className="sr-only">Document</h2>
        <Select aria-label="Version" options={versions} value={version} onChange={show} className="h-8 print:hidden" />
        <p className="text-muted min-w-0 grow basis-40 overflow-clip text-xs/5 wrap-anywhere max-sm:order-last max-sm:basis-full">
          Written by <bdi className="text-ink font-semibold">{shown.author}</bdi> ·{" "}
          <LocalTime value={shown.createdAt} />
        </p>
        <WordDownload {...{ roomId, version }} versions={summaries} since={base} className="ms-auto print:hidden" />
        <Button variant="ghost" size="sm" onClick={print} className="print:hidden">
          <Printer aria-hidden /> Print
        </Button>
      </div>
      {shown.note && (
        <p className="text-muted -mt-1 overflow-clip text-sm wrap-anywhere print:hidden">
          The author’s note:{" "}
          <q dir={directionOf(shown.note)} className="text-ink font-serif text-base italic">
            <VisibleText text={shown.note} />
          </q>
        </p>
      )}
      <FailureNotice error={error ?? versionsError} />
      <VersionStanding room={room} shown={shown} onShow={show} />
      {shown.values && <ValuesList values={shown.values} terms={room.terms} />}
      {changedSince !== undefined && changedSince > 0 && changedSince < version && pickedReading === "text" && (
        <Disclosure
          open
          summary={`What changed since version ${changedSince}`}
          className="border-caution/50 border-s-2 ps-3 print:hidden"
        >
          <VersionChanges room={room} from={changedSince} to={version} />
        </Disclosure>
      )}
      <div>
        <Tabs
          label="How to read it"
          tabs={readings}
          value={pickedReading}
          onChange={setReading}
          panelClassName="pt-5 print:pt-2"
        >
          {pickedReading === "text" ? (
            <VersionText
              onSheet={setSheet}
              text={shown.text ?? ""}
              hasMargin={commentCounts !== undefined || (reviewer !== undefined && isLong(shown))}
            />
          ) : (
            <VersionWords {...{ room, shown, versions, base }} reading={pickedReading} onBaseChange={pickBase} />
          )}
        </Tabs>
        <Suspense>
          {(reviewer !== undefined || commentCounts !== undefined || isLong(shown)) && (
            <Review
              {...{ room, shown, sheet, reviewer, onGoToApproval }}
              reading={pickedReading}
              onRead={setReading}
              onShowNewest={() => show(newest)}
            />
          )}
        </Suspense>
      </div>
      <VersionFiles shown={shown} />
      {!shown.agreed && (
        <p className="text-muted border-t pt-3 text-xs/5">
          End of version {version}, which is not agreed. SHA-256: <Digest hex={shown.sha256} short />
        </p>
      )}
      {actions && <div className="contents print:hidden">{actions(shown)}</div>}
      {shown.agreed && <CertificateSummary room={room} version={version} />}
      {room.terms && <OfferChart room={room} limits={limits} />}
    </section>
  );
}
