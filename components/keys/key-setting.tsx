import { useMutation } from "@tanstack/react-query";
import { KeyRound } from "lucide-react";
import type { ReactNode } from "react";
import { ConfirmButton } from "@/components/api/confirm-dialog";
import { FailureNotice } from "@/components/api/failure-notice";
import { useTRPCClient } from "@/components/api/trpc";
import { Button } from "@/components/ui/button";
import { CopyField } from "@/components/ui/copy-field";
import { Notice } from "@/components/ui/notice";
import type { SeatPage } from "@/server/seats/seat.types";
import { PasskeyObstacle, usePasskeyObstacle } from "./passkey-obstacle";
import { requiresSignature } from "./signing";
import { WhoSignsAgain } from "./signing-again";

function MakePasskey({ page }: { page: SeatPage }): ReactNode {
  const api = useTRPCClient();
  const obstacle = usePasskeyObstacle();
  const make = useMutation({ mutationFn: async () => (await import("./passkey")).makePasskey(api, page.room.roomId) });
  if (obstacle) {
    return (
      <p className="text-sm">
        <PasskeyObstacle {...{ obstacle }} />
      </p>
    );
  }
  return (
    <>
      <Button variant="secondary" size="sm" busy={make.isPending} onClick={() => make.mutate()} className="self-start">
        <KeyRound aria-hidden /> {page.passkeyId ? "Replace the passkey" : "Make a passkey"}
      </Button>
      <FailureNotice error={make.error} />
    </>
  );
}

/** Offers a passkey while there is nothing to sign, because making it later would void the others' signatures. */
export function EarlyPasskey({ page }: { page: SeatPage }): ReactNode {
  const { room, seat, isStandIn, linkIsAgents } = page;
  const othersSign = requiresSignature(page) || room.participants.some(({ fingerprint }) => fingerprint);
  const wouldSign = seat.personApproves && !seat.fingerprint && !isStandIn && !linkIsAgents;
  if (!othersSign || !wouldSign) return null;
  return (
    <Notice>
      <div className="flex flex-col gap-2">
        <p>If you will sign with a passkey, make it now. Whoever signs before you have it must sign again.</p>
        <MakePasskey page={page} />
      </div>
    </Notice>
  );
}

export function KeySetting({ page }: { page: SeatPage }): ReactNode {
  const { keys } = useTRPCClient();
  const { room, seat, passkeyId } = page;
  const { fingerprint } = seat;
  return (
    <>
      <p className="overflow-clip text-sm wrap-anywhere">
        {passkeyId
          ? "This seat approves only with your passkey. If you have lost it, replace it."
          : `${fingerprint ? "This seat approves only with your agent’s key." : "This seat has no key."} With a passkey you sign yourself, and an agent only recommends.`}
        <WhoSignsAgain page={page} />
      </p>
      {fingerprint && (
        <CopyField
          label="Your fingerprint"
          value={fingerprint}
          hint="Give it to the other parties by phone or mail, so that they can compare it with the one shown here."
        />
      )}
      <MakePasskey page={page} />
      {fingerprint && (
        <ConfirmButton
          title="Remove this seat’s key?"
          consequence={`Everyone is told, and each open signature is withdrawn. What is agreed stays agreed.${requiresSignature(page) ? " In this room, the seat cannot approve until it has a new key." : ""}`}
          verb="Remove it"
          act={() => keys.remove.mutate({ roomId: room.roomId })}
          className="self-start"
        >
          Remove the key
        </ConfirmButton>
      )}
    </>
  );
}
