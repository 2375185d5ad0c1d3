import { ShieldCheck, ShieldX } from "lucide-react";
import { useEffect, useRef, type ReactNode } from "react";
import { CertifiedFiles } from "@/components/document/certified-files";
import { CertifiedParties, formatMoment } from "@/components/document/certified-parties";
import { ValuesList } from "@/components/document/values-list";
import { SignatureFindings } from "@/components/keys/signature-findings";
import { Markdown } from "@/components/markdown/markdown";
import { VisibleText } from "@/components/markdown/visible-text";
import { Names } from "@/components/room/names";
import { Requirements } from "@/components/room/requirements";
import { Card } from "@/components/ui/card";
import { cn } from "@/components/ui/cn";
import { Digest } from "@/components/ui/digest";
import { Disclosure } from "@/components/ui/disclosure";
import type { Finding, Sound } from "./check-agreement";
import { PdfStatements } from "./pdf-statements";

type Of<Outcome> = Extract<Finding, { outcome: Outcome }>;

function Verified({ payload, text, signatures, pdf, byOwnKeys }: Sound & { byOwnKeys: boolean }): ReactNode {
  const { iss, iat, document, parties } = payload;
  return (
    <>
      <p className="overflow-clip font-serif text-lg/snug wrap-anywhere">
        <Names names={parties.map(({ name }) => name)} /> approved exactly this text, as version {document.version} of
        their document.
      </p>
      <CertifiedParties parties={parties} />
      <Requirements of={payload.require} />
      {document.values && <ValuesList values={document.values} />}
      <SignatureFindings report={signatures} />
      {pdf && <PdfStatements pdf={pdf} />}
      <p className="text-muted border-t pt-4 wrap-anywhere">
        It was signed on {formatMoment(new Date(iat * 1000))} with one of{" "}
        {byOwnKeys ? "this server’s keys" : "the keys that you gave, so it is only as good as their source"}. It names
        its issuer as{" "}
        <bdi className="text-ink">
          <VisibleText text={iss} />
        </bdi>
        . The text’s SHA-256 is <Digest hex={document.sha256} />
      </p>
      {document.files.length > 0 && (
        <div className="flex flex-col gap-1">
          <p>
            They approved these files with it.{!pdf && " This page has not checked your copies: compare their SHA-256."}
          </p>
          <CertifiedFiles files={document.files} />
        </div>
      )}
      <Disclosure open summary="The text that they approved">
        <div className="mt-2">
          <Markdown text={text} isDocument />
        </div>
      </Disclosure>
    </>
  );
}

function UnknownMaker({ text, signatures, pdf }: Sound): ReactNode {
  return (
    <>
      <p>The file agrees with itself, but no server’s keys could be had to check it with. Anyone could have made it.</p>
      <SignatureFindings report={signatures} />
      {pdf && <PdfStatements pdf={pdf} />}
      <Disclosure summary="The attached text">
        <div className="mt-2">
          <Markdown text={text} isDocument />
        </div>
      </Disclosure>
    </>
  );
}

function OtherText({ payload, sha256, slips }: Of<"other_text">): ReactNode {
  return (
    <>
      {slips.length > 0 ? (
        <div>
          <p>The certificate is sound and the words are the same, but your copy is not the exact text:</p>
          <ul className="my-2 list-disc ps-5 font-medium">
            {slips.map((slip) => (
              <li key={slip}>{slip}</li>
            ))}
          </ul>
          <p>Pasting or saving a text can do that. Choose the file as it was downloaded.</p>
        </div>
      ) : (
        <p>
          The certificate is sound, but it is for another text. A single changed character is enough. If you pasted the
          text, try its file: a text box changes line endings.
        </p>
      )}
      <dl className="text-muted grid gap-x-4 gap-y-1 border-t pt-4 text-xs">
        <dt>SHA-256 in the certificate</dt>
        <dd className="text-ink mb-1">
          <Digest hex={payload.document.sha256} />
        </dd>
        <dt>SHA-256 of your text</dt>
        <dd className="text-ink">
          <Digest hex={sha256} />
        </dd>
      </dl>
    </>
  );
}

const HEADINGS = {
  verified: "Verified",
  other_text: "The text does not match",
  refused: "This does not verify",
  unknown_maker: "Its maker is unknown",
  unchecked: "It was not checked",
};

export function FindingCard({ finding, byOwnKeys }: { finding: Finding; byOwnKeys: boolean }): ReactNode {
  const card = useRef<HTMLDivElement>(null);
  useEffect(() => card.current?.focus(), [finding]);
  const isTest = finding.outcome === "verified" && finding.payload.test;
  const passed = finding.outcome === "verified" && !isTest;
  const Icon = passed ? ShieldCheck : ShieldX;
  return (
    <Card
      ref={card}
      role="region"
      aria-label="Result"
      tabIndex={-1}
      className={cn(
        "flex scroll-mt-4 flex-col gap-4 text-sm outline-none",
        passed ? "border-good/60" : "border-danger/60",
      )}
    >
      <h2 className={cn("flex items-center gap-2.5 font-serif text-2xl italic", passed ? "text-good" : "text-danger")}>
        <Icon aria-hidden className="size-6 shrink-0" /> {isTest ? "Only a test" : HEADINGS[finding.outcome]}
      </h2>
      {isTest && (
        <p>The certificate is sound, but it was made in an app’s test room. It stands for no real agreement.</p>
      )}
      {finding.outcome === "verified" && <Verified {...finding} byOwnKeys={byOwnKeys} />}
      {finding.outcome === "other_text" && <OtherText {...finding} />}
      {finding.outcome === "unknown_maker" && <UnknownMaker {...finding} />}
      {"problem" in finding && <p className="overflow-clip wrap-anywhere">{finding.problem}</p>}
    </Card>
  );
}
