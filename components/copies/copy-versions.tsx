import { useState, type ReactNode } from "react";
import { FailureNotice } from "@/components/api/failure-notice";
import { onDemand } from "@/components/api/on-demand";
import { useVersion } from "@/components/document/use-document";
import { ValuesList } from "@/components/document/values-list";
import { VersionFiles } from "@/components/document/version-files";
import { Markdown } from "@/components/markdown/markdown";
import { PdfDownload } from "@/components/pdf/pdf-download";
import { Select, type Option } from "@/components/ui/input";
import { WordDownload } from "@/components/word/word-download";
import type { CopyView } from "@/server/copies/copy.types";

const CertificateSummary = onDemand(
  async () => (await import("@/components/document/certificate-summary")).CertificateSummary,
);

/** The agreed versions in a copy, one at a time, each with its files and its certificate. */
export function CopyVersions({ copy: { roomId, versions } }: { copy: CopyView }): ReactNode {
  const last = Math.max(...versions.map(({ version }) => version));
  const [picked, pick] = useState(last);
  const { data: shown, error } = useVersion(roomId, picked);
  if (error) return <FailureNotice error={error} />;
  if (!shown) return <p className="text-muted text-sm">Fetching the document…</p>;

  const { version, values, text = "" } = shown;
  const options = versions.map((each): Option<number> => [each.version, `Version ${each.version}`]);
  return (
    <div className="flex min-w-0 flex-col gap-5">
      <div className="flex flex-wrap items-center gap-3">
        {options.length > 1 && (
          <Select aria-label="Version" options={options} value={picked} onChange={pick} className="h-8 print:hidden" />
        )}
        <h2 className="text-muted text-sm">
          <strong className="text-good font-semibold">Version {version} is agreed.</strong>
          {version < last && ` Version ${last} was agreed later, and replaces it.`}
        </h2>
        <WordDownload {...{ roomId, version, versions }} className="ms-auto print:hidden" />
      </div>
      <PdfDownload key={version} ask={({ pdf }) => pdf.get.query({ roomId, version })} />
      {values && <ValuesList values={values} />}
      <Markdown text={text} isDocument />
      <VersionFiles shown={shown} />
      <CertificateSummary room={{ roomId, watchOnly: false }} version={version} />
    </div>
  );
}
