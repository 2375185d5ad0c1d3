import type { ReactNode } from "react";
import { FileList } from "@/components/files/file-list";
import type { VersionSummary } from "@/server/documents/document.types";

export function VersionFiles({ shown: { version, files } }: { shown: VersionSummary }): ReactNode {
  if (!files) return null;
  return (
    <div>
      <h3 className="eyebrow mb-2">Files that are part of version {version}</h3>
      <FileList files={files} withDigest />
    </div>
  );
}
