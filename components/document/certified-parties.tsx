import type { ReactNode } from "react";
import { Fingerprint } from "@/components/keys/fingerprint";
import { VisibleText } from "@/components/markdown/visible-text";
import { DomainMark } from "@/components/room/domain-mark";
import { VOICES } from "@/components/room/room-wording";
import type { CertificatePayload } from "@/server/documents/document.types";
import { wayOfSigning } from "@/server/keys/key-wording";

const CREDENTIALS = new Map([
  ["participant_token", "the seat’s token"],
  ["seat_page", "the private link of the seat’s page, which is meant for its person"],
  ["name_password", "the password of that name"],
  ["account", "a member’s account"],
  ["hosted_voice", "the authority that its person gave to an agent which the server runs"],
  ["app_key", "an app’s key, used on this side’s behalf"],
]);

/** Times are in the reader's zone and name it, since a printed copy is read later and elsewhere. */
const MOMENT = new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeStyle: "long" });
export const formatMoment = (date: Date): string => MOMENT.format(date);

/** Who approved, when, and by which kind of credential. */
export function CertifiedParties({ parties }: Pick<CertificatePayload, "parties">): ReactNode {
  return (
    <ul aria-label="Who approved" className="flex flex-col gap-3 text-sm">
      {parties.map(({ name, voice, approvedAt, credential, domain, linkViaAgent, fingerprint, signature }, index) => (
        <li key={index} className="overflow-clip wrap-anywhere">
          <p className="flex flex-wrap items-center gap-x-2">
            <bdi className="font-semibold">
              <VisibleText text={name} />
            </bdi>{" "}
            {domain && <DomainMark domain={domain} />}
          </p>
          <p className="text-muted text-[0.8125rem]/5">
            Approved on <time dateTime={approvedAt}>{formatMoment(new Date(approvedAt))}</time>, with{" "}
            {CREDENTIALS.get(credential) ?? `a credential of the kind “${credential}”`}.
            {credential !== "name_password" && ` ${VOICES[voice]} spoke for the seat.`}
            {linkViaAgent && " The link to the seat’s page came through its agent."}
            {signature && ` ${wayOfSigning({ signature })}`}
          </p>
          {fingerprint && <Fingerprint of={fingerprint} />}
        </li>
      ))}
    </ul>
  );
}
