import type { ReactNode } from "react";
import { FileName } from "@/components/files/file-name";
import { Digest } from "@/components/ui/digest";
import type { CertifiedFile } from "@/server/documents/document.types";

export function CertifiedFiles({ files }: { files: CertifiedFile[] }): ReactNode {
  return files.map(({ name, sha256 }, index) => (
    <p key={index} className="text-muted text-xs/5">
      SHA-256 of the file <FileName name={name} className="text-ink font-medium" />: <Digest hex={sha256} />
    </p>
  ));
}
