import { use, useEffect, useState, type ReactNode } from "react";
import { SeatToken } from "@/components/api/seat-token";
import { useHydrated } from "@/components/ui/use-hydrated";
import type { Attachment } from "@/server/room/log/attachments";
import { fetchFile, pathOf } from "./fetch-file";

/** Its frame has its height from the start, so that an image which arrives moves no line. */
export function FileImage({ file }: { file: Attachment }): ReactNode {
  const token = use(SeatToken);
  // An image that failed before the script ran would not say so.
  const hydrated = useHydrated();
  const [source, setSource] = useState<string | null>(pathOf(file));
  const isFetched = source?.startsWith("blob:");
  useEffect(() => {
    if (source && isFetched) return () => URL.revokeObjectURL(source);
  }, [source, isFetched]);

  async function tryAsSeat(): Promise<void> {
    const blob = token && !isFetched ? await fetchFile(file, token).catch(() => null) : null;
    setSource(blob && URL.createObjectURL(blob));
  }

  return (
    <div className="bg-well flex h-48 items-center justify-center border-b">
      {source === null ? (
        <p className="text-muted px-3 text-xs">This image could not be shown.</p>
      ) : (
        hydrated && (
          <a href={source} target="_blank" title="Open it in full" className="size-full -outline-offset-2">
            {/* oxlint-disable-next-line nextjs/no-img-element -- Next's optimizer would keep copies of a room's files */}
            <img
              src={source}
              alt={file.name}
              loading="lazy"
              onError={() => void tryAsSeat()}
              className="size-full object-scale-down"
            />
          </a>
        )
      )}
    </div>
  );
}
