import { KeyRound } from "lucide-react";
import type { ReactNode } from "react";
import { ConfirmButton } from "@/components/api/confirm-dialog";
import { useTRPCClient } from "@/components/api/trpc";
import { Names } from "@/components/room/names";
import { useIsLocked } from "@/components/signers/use-standing";
import { Button } from "@/components/ui/button";
import type { SeatPage } from "@/server/seats/seat.types";
import { PasskeyObstacle, usePasskeyObstacle } from "./passkey-obstacle";
import { mustSign, requiresSignature } from "./signing";
import { WhoSignsAgain } from "./signing-again";

/** Warns the first to sign that a party which is still to join or to make a key would void the signature. */
function WhoMayChangeIt({ page }: { page: SeatPage }): ReactNode {
  const { room, seat, document: newest } = page;
  const keyless = (newest?.parties ?? [])
    .filter(({ id, approved, fingerprint }) => !approved && !fingerprint && id !== seat.participantId)
    .map(({ name }) => name);
  if (newest?.parties.length === 1 || (newest?.unmet?.includes("all_seats") && room.joinable))
    return " You will be asked to sign again when another party joins, so you may prefer to wait.";
  if (keyless.length === 0) return null;
  return (
    <>
      {" "}
      {requiresSignature(page) ? "When" : "If"} <Names names={keyless} /> {keyless.length === 1 ? "makes" : "make"} a
      key, you will be asked to sign again, so you may prefer to wait.
    </>
  );
}

interface SigningChoicesProps {
  page: SeatPage;
  disabled: boolean;
  onApprove: (withPasskey: boolean) => void;
}

/** Stands under the button that approves: what signing will do, and the other way to approve, if there is one. */
export function SigningChoices({ page, disabled, onApprove }: SigningChoicesProps): ReactNode {
  const { keys } = useTRPCClient();
  const obstacle = usePasskeyObstacle();
  const isLocked = useIsLocked(page) ?? false;
  const { room, seat, passkeyId, isStandIn, linkIsAgents } = page;
  const hasAgentsKey = seat.fingerprint !== undefined && !passkeyId;
  if (isLocked || linkIsAgents || (isStandIn && !mustSign(page))) return null;
  if (isStandIn) return <p className="text-sm">This side approves only with its own key, which you do not hold.</p>;
  return (
    <>
      {!obstacle && !mustSign(page) && (
        <Button variant="secondary" disabled={disabled} onClick={() => onApprove(true)}>
          <KeyRound aria-hidden /> Sign with a passkey
        </Button>
      )}
      <p className="text-muted overflow-clip text-center text-xs wrap-anywhere empty:hidden">
        {obstacle ? (
          <PasskeyObstacle {...{ obstacle }} />
        ) : (
          <>
            {!passkeyId && "Your device makes a passkey and signs with it, which this server’s operator cannot forge."}
            {hasAgentsKey && " It takes the place of your agent’s key."}
            {!passkeyId && <WhoSignsAgain page={page} />}
            <WhoMayChangeIt page={page} />
          </>
        )}
      </p>
      {hasAgentsKey && !requiresSignature(page) && !disabled && (
        <ConfirmButton
          title="Approve without a signature?"
          consequence={
            <>
              This removes your agent’s key from the seat, and everyone is told. Your approval then rests on the honesty
              of this server’s operator.
              <WhoSignsAgain page={page} />
            </>
          }
          verb="Remove the key and approve"
          act={() => keys.remove.mutate({ roomId: room.roomId }).then(() => onApprove(false))}
          size="md"
        >
          Approve without a signature
        </ConfirmButton>
      )}
    </>
  );
}
