import { useMemo, useState, type ReactNode } from "react";
import { VersionChanges } from "@/components/document/version-changes";
import { Button } from "@/components/ui/button";
import type { VersionSummary } from "@/server/documents/document.types";
import type { RoomView } from "@/server/room/room.types";
import { ConflictChoice } from "./conflict-choice";
import { idsOf, type Draft } from "./draft";
import { withLineFeeds } from "./line-endings";
import { isConflict, mergeLists, mergeTexts, settledText, type Conflict, type Chunk, type Settlement } from "./merge";

function lineBefore(chunks: Chunk[], conflict: Conflict): string | undefined {
  return chunks
    .slice(0, chunks.indexOf(conflict))
    .flatMap((chunk) => (isConflict(chunk) ? chunk.base : chunk.lines))
    .findLast((line) => line.trim() !== "");
}

interface NewerVersionProps {
  room: RoomView;
  draft: Draft;
  /** An untouched draft on the newer version. */
  fresh: Draft;
  summaryOf: (version: number) => VersionSummary | undefined;
  onMerged: (draft: Draft) => void;
}

/** Shows the version that has overtaken a draft, and merges the two once the person has settled each conflict. */
export function NewerVersion({ room, draft, fresh, summaryOf, onMerged }: NewerVersionProps): ReactNode {
  const chunks = useMemo(
    () => mergeTexts({ base: withLineFeeds(draft.base), mine: draft.typed, theirs: fresh.typed }),
    [draft.base, draft.typed, fresh.typed],
  );
  const conflicts = chunks.filter(isConflict);
  // A choice is kept under the wordings that it was made for, so it lapses when either of them changes.
  const [settlements, setSettlements] = useState<Record<string, Settlement | undefined>>({});
  const keyOf = (conflict: Conflict): string => JSON.stringify([conflicts.indexOf(conflict), conflict]);
  const [older, newer] = [summaryOf(draft.baseVersion), summaryOf(fresh.baseVersion)];
  const isLoaded = newer !== undefined && (older !== undefined || draft.baseVersion === 0);

  function merge(): void {
    const { files, parties } = draft;
    onMerged({
      ...fresh,
      fileName: draft.fileName,
      typed: settledText(chunks, (conflict) => settlements[keyOf(conflict)] ?? "both"),
      files: files && mergeLists({ base: older?.files ?? [], mine: files, theirs: newer?.files ?? [] }, ({ id }) => id),
      parties:
        parties && mergeLists({ base: idsOf(older?.parties), mine: parties, theirs: idsOf(newer?.parties) }, String),
    });
  }

  return (
    <div className="border-caution/50 flex flex-col items-start gap-3 rounded-lg border p-3 text-sm">
      <p role="status" className="text-caution font-semibold">
        Version {fresh.baseVersion} has arrived since you began. Your draft is kept.
      </p>
      <VersionChanges room={room} from={draft.baseVersion} to={fresh.baseVersion} />
      {conflicts.length > 0 && (
        <p className="text-muted">It changes the same lines as you did. Choose which wording to keep.</p>
      )}
      {conflicts.map((conflict, index) => (
        <ConflictChoice
          key={index}
          title={`Conflict ${index + 1} of ${conflicts.length}`}
          conflict={conflict}
          follows={lineBefore(chunks, conflict)}
          settlement={settlements[keyOf(conflict)]}
          onSettle={(settlement) => setSettlements({ ...settlements, [keyOf(conflict)]: settlement })}
        />
      ))}
      <Button
        variant="secondary"
        size="sm"
        disabled={!isLoaded || conflicts.some((conflict) => !settlements[keyOf(conflict)])}
        onClick={merge}
      >
        {conflicts.length > 0 ? "Merge as I chose" : "Keep their changes and mine"}
      </Button>
    </div>
  );
}
