import { useQuery } from "@tanstack/react-query";
import { decodeJwt } from "jose";
import { Download, ShieldCheck } from "lucide-react";
import type { ReactNode } from "react";
import { FailureNotice } from "@/components/api/failure-notice";
import { useTRPC } from "@/components/api/trpc";
import { Requirements } from "@/components/room/requirements";
import { Button } from "@/components/ui/button";
import { Digest } from "@/components/ui/digest";
import { useLandmark } from "@/components/ui/landmark";
import { ButtonLink } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { saveBlob } from "@/components/ui/save-blob";
import type { CertificatePayload } from "@/server/documents/document.types";
import type { RoomView } from "@/server/room/room.types";
import { CertifiedFiles } from "./certified-files";
import { CertifiedParties, formatMoment } from "./certified-parties";

interface CertificateSummaryProps {
  room: Pick<RoomView, "roomId" | "watchOnly">;
  /** An agreed version. */
  version: number;
}

export function CertificateSummary({ room: { roomId, watchOnly }, version }: CertificateSummaryProps): ReactNode {
  const landmark = useLandmark("Certificate");
  const query = useTRPC().documents.certificate.queryOptions({ roomId, version }, { staleTime: Infinity });
  const { data, error } = useQuery(query);
  if (!data) return <FailureNotice error={error} />;
  const { iss, iat, test, document, parties, require } = decodeJwt<CertificatePayload>(data.jws);
  return (
    <section
      aria-label={landmark}
      className="bg-sheet outline-accent/35 flex break-inside-avoid flex-col gap-4 rounded-md border p-6 outline outline-offset-[-6px]"
    >
      <div>
        <h3 className="text-accent font-serif text-2xl/7 italic">{test ? "Test certificate" : "Certificate"}</h3>
        <p className="text-muted mt-1 text-xs wrap-anywhere">
          Of version {document.version}, signed by {iss} on {formatMoment(new Date(iat * 1000))}
        </p>
      </div>
      {test && <Notice tone="caution">It was made in a test, and stands for no real agreement.</Notice>}
      <CertifiedParties parties={parties} />
      <Requirements of={require} />
      <p className="text-muted border-t pt-3 text-xs/5">
        SHA-256 of the text: <Digest hex={document.sha256} />
      </p>
      <CertifiedFiles files={document.files} />
      <p className="text-muted hidden text-xs/5 print:block">
        This is only a summary. The proof is the agreement’s PDF, which anyone can check at {iss}
        /verify.
      </p>
      {watchOnly && data.text.includes(roomId) && (
        <Notice tone="caution" title="This copy may not match its certificate">
          A watch link hides the room’s own link, also inside the text. Ask a party for the exact text.
        </Notice>
      )}
      <div className="flex flex-wrap gap-2 print:hidden">
        <Button
          variant="secondary"
          size="sm"
          aria-label="Download the certificate"
          onClick={() => saveBlob(`agreement-v${version}.jws`, data.jws)}
        >
          <Download aria-hidden /> Certificate
        </Button>
        <Button
          variant="secondary"
          size="sm"
          aria-label="Download the exact text"
          onClick={() => saveBlob(`agreement-v${version}.md`, data.text)}
        >
          <Download aria-hidden /> Exact text
        </Button>
        <ButtonLink href="/verify" variant="ghost" size="sm" className="in-data-framed:hidden">
          <ShieldCheck aria-hidden /> Verify them
        </ButtonLink>
      </div>
    </section>
  );
}
