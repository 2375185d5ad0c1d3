import { useMutation } from "@tanstack/react-query";
import { FileDown } from "lucide-react";
import type { ReactNode } from "react";
import { FailureNotice } from "@/components/api/failure-notice";
import { useTRPCClient, type Api } from "@/components/api/trpc";
import { VisibleText } from "@/components/markdown/visible-text";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { pdfPathOf } from "@/server/pdf/pdf.types";
import type { PdfView } from "@/server/pdf/pdf-view";

interface PdfDownloadProps {
  /** Asks for the PDF, which the server makes the first time. */
  ask: (api: Api) => Promise<PdfView>;
  /** Other controls, to stand beside the button. */
  children?: ReactNode;
}

/** The button that saves an agreed version's PDF. Below it comes any warning, or why the PDF is delayed. */
export function PdfDownload({ ask, children }: PdfDownloadProps): ReactNode {
  const api = useTRPCClient();
  const { mutate, data, error, isPending } = useMutation({
    mutationFn: () => ask(api),
    onSuccess: ({ key, name }) =>
      Object.assign(document.createElement("a"), { href: pdfPathOf(key), download: name }).click(),
  });
  return (
    <div className="flex flex-col gap-2 print:hidden">
      <div className="flex flex-wrap items-center gap-2">
        <Button size="sm" busy={isPending} onClick={() => mutate()}>
          {!isPending && <FileDown aria-hidden />} Download the PDF
        </Button>
        {children}
      </div>
      <FailureNotice error={error} />
      {data?.warnings.map((warning) => (
        <Notice key={warning} tone="caution">
          <VisibleText text={warning} />
        </Notice>
      ))}
    </div>
  );
}
