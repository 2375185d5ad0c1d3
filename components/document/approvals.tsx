import { Check, CircleDashed, X } from "lucide-react";
import type { ReactNode } from "react";
import { Fingerprint } from "@/components/keys/fingerprint";
import { DomainMark } from "@/components/room/domain-mark";
import { PartyName } from "@/components/room/party-name";
import { cn } from "@/components/ui/cn";
import type { VersionSummary } from "@/server/documents/document.types";
import type { RoomView } from "@/server/room/room.types";

const ANSWERS = {
  approved: { Icon: Check, words: "Approved", color: "text-good" },
  declined: { Icon: X, words: "Declined", color: "text-danger" },
  open: { Icon: CircleDashed, words: "Has not approved", color: "text-muted" },
};

interface ApprovalsProps extends Pick<VersionSummary, "version" | "parties"> {
  /** If the room is given, a party that has left it is marked. */
  room?: RoomView;
}

export function Approvals({ version, parties, room }: ApprovalsProps): ReactNode {
  return (
    <ul aria-label={`Approvals of version ${version}`} className="flex flex-col gap-1.5 text-sm">
      {parties.map((party) => {
        const { Icon, words, color } = ANSWERS[party.approved ? "approved" : party.declined ? "declined" : "open"];
        return (
          <li key={party.id} className="flex items-start justify-between gap-4">
            <span className="flex min-w-0 flex-wrap items-center gap-x-2 overflow-clip wrap-anywhere">
              <PartyName party={party} room={room} /> {party.domain && <DomainMark domain={party.domain} />}
              {party.fingerprint && <Fingerprint of={party.fingerprint} className="basis-full" />}
            </span>{" "}
            <span className={cn("flex shrink-0 items-center gap-1.5 text-xs/5", color)}>
              <Icon aria-hidden className="size-3.5" />
              {words}
            </span>
          </li>
        );
      })}
    </ul>
  );
}
