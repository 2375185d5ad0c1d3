import type { ReactNode } from "react";
import { Fingerprint } from "@/components/keys/fingerprint";
import { VisibleText } from "@/components/markdown/visible-text";
import { DomainMark } from "@/components/room/domain-mark";
import { VOICES } from "@/components/room/room-wording";
import { SignerFacts } from "@/components/signers/signer-facts";
import { linkWarning, meansOfApproval, type CertifiedParty } from "@/server/documents/approval-wording";
import type { CertificatePayload } from "@/server/documents/document.types";
import { wayOfSigning } from "@/server/keys/key-wording";

/** Times are in the reader's zone and name it, since a printed copy is read later and elsewhere. */
const MOMENT = new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeStyle: "long" });
export const formatMoment = (date: Date): string => MOMENT.format(date);

function Party({ party }: { party: CertifiedParty }): ReactNode {
  const { name, voice, approvedAt, credential, domain, fingerprint, signature } = party;
  return (
    <li className="overflow-clip wrap-anywhere">
      <p className="flex flex-wrap items-center gap-x-2">
        <bdi className="font-semibold">
          <VisibleText text={name} />
        </bdi>{" "}
        {domain && <DomainMark domain={domain} />}
      </p>
      <SignerFacts of={party} />
      <p className="text-muted text-[0.8125rem]/5">
        Approved on <time dateTime={approvedAt}>{formatMoment(new Date(approvedAt))}</time>, with{" "}
        {meansOfApproval(party)}.{credential !== "name_password" && ` ${VOICES[voice]} spoke for the seat.`}{" "}
        {linkWarning(party)} {signature && wayOfSigning(party)}
      </p>
      {fingerprint && <Fingerprint of={fingerprint} />}
    </li>
  );
}

/** Who approved, when, and by which kind of credential. */
export function CertifiedParties({ parties }: Pick<CertificatePayload, "parties">): ReactNode {
  return (
    <ul aria-label="Who approved" className="flex flex-col gap-3 text-sm">
      {parties.map((party, index) => (
        <Party key={index} party={party} />
      ))}
    </ul>
  );
}
