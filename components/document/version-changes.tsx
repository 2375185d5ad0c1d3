import type { ReactNode } from "react";
import { FailureNotice } from "@/components/api/failure-notice";
import { sharedDirectionOf } from "@/server/platform/markdown/direction";
import { WordChanges } from "@/components/ui/word-changes";
import type { DocumentView } from "@/server/documents/document.types";
import type { RoomView } from "@/server/room/room.types";
import { FileChanges } from "./file-changes";
import { PartyChanges } from "./party-changes";
import { useVersion } from "./use-document";

function useText(roomId: string, version: number): Pick<DocumentView, "text" | "files"> & { error: unknown } {
  const { data, error } = useVersion(roomId, version);
  if (version === 0) return { text: "", error: null };
  return data?.version === version ? { ...data, error } : { error };
}

/** Two versions compared: their parties, words and files. Version 0 is the empty text before the first. */
export function VersionChanges({ room, from, to }: { room: RoomView; from: number; to: number }): ReactNode {
  const [before, after] = [useText(room.roomId, from), useText(room.roomId, to)];
  const error = before.error ?? after.error;
  if (error) return <FailureNotice error={error} />;
  if (before.text === undefined || after.text === undefined) return <p className="text-muted text-sm">Comparing…</p>;
  return (
    <div role="group" aria-label={`Changes from version ${from} to version ${to}`}>
      <PartyChanges {...{ room, from, to }} />
      {before.text === after.text ? (
        <p className="text-muted text-sm">
          Versions {from} and {to} have exactly the same text.
        </p>
      ) : (
        <div
          dir={sharedDirectionOf(`${before.text}\n${after.text}`)}
          translate="no"
          className="overflow-clip font-serif text-[1.0625rem]/[1.6] wrap-anywhere whitespace-break-spaces [overflow-clip-margin:4px] [&[dir=auto]]:[unicode-bidi:plaintext]"
        >
          <WordChanges key={`${from}-${to}`} before={before.text} after={after.text} folds />
        </div>
      )}
      <FileChanges before={before.files} after={after.files} />
    </div>
  );
}
