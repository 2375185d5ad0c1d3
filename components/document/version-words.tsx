import type { ReactNode } from "react";
import { SourceView } from "@/components/markdown/source-view";
import { Select, type Option } from "@/components/ui/input";
import type { DocumentView } from "@/server/documents/document.types";
import type { RoomView } from "@/server/room/room.types";
import { VersionChanges } from "./version-changes";

export type Reading = "text" | "changes" | "source";

interface VersionWordsProps {
  room: RoomView;
  shown: DocumentView;
  reading: Exclude<Reading, "text">;
  versions: Option<number>[];
  /** The version that `shown` is compared with. */
  base: number;
  onBaseChange: (version: number) => void;
}

/** A version as its source, or compared with another. */
export function VersionWords({ room, shown, reading, versions, base, onBaseChange }: VersionWordsProps): ReactNode {
  const { version, text = "" } = shown;
  if (reading === "source") return <SourceView text={text} />;
  const others = versions.filter(([each]) => each !== version);
  const [from, to] = [Math.min(base, version), Math.max(base, version)];
  return (
    <>
      <div className="text-muted mb-4 flex flex-wrap items-center gap-x-3 gap-y-2 text-xs">
        <Select
          aria-label="Compare with"
          options={others}
          value={base}
          onChange={onBaseChange}
          className="h-8 print:hidden"
        />
        <p>
          <span className="text-danger line-through">Struck out</span> is only in version {from}, and{" "}
          <span className="text-good underline">underlined</span> only in version {to}.
        </p>
      </div>
      <VersionChanges room={room} from={from} to={to} />
    </>
  );
}
