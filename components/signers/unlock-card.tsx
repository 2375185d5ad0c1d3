import { useMutation } from "@tanstack/react-query";
import { KeyRound, Mail } from "lucide-react";
import type { ReactNode } from "react";
import { FailureNotice } from "@/components/api/failure-notice";
import { useTRPC, useTRPCClient } from "@/components/api/trpc";
import { PasskeyObstacle, usePasskeyObstacle } from "@/components/keys/passkey-obstacle";
import { ASKING, Part } from "@/components/seat/part";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Dialog } from "@/components/ui/dialog";
import { ButtonLink } from "@/components/ui/link";
import type { SeatPage } from "@/server/seats/seat.types";
import { CodeForm } from "./code-form";

/** Offers each way to unlock the seat, in a browser that has only its link. */
export function UnlockCard({ page }: { page: SeatPage }): ReactNode {
  const api = useTRPCClient();
  const { room, passkeyId, hasAccountLock, whoSigns } = page;
  const { roomId } = room;
  const obstacle = usePasskeyObstacle();
  const code = useMutation(useTRPC().signers.mailUnlockCode.mutationOptions());
  const passkey = useMutation({
    mutationFn: async (id: string) => (await import("@/components/keys/passkey")).unlockWithPasskey(api, roomId, id),
  });
  return (
    <Part title="Unlock this seat" className={cn(ASKING, "mt-5 print:hidden")}>
      <p className="max-w-2xl text-sm">
        This seat knows its person, so its link alone can only read and withdraw an approval. Show that it is yours, and
        this browser can do everything else.
      </p>
      <div className="flex flex-wrap gap-2">
        {passkeyId && !obstacle && (
          <Button busy={passkey.isPending} onClick={() => passkey.mutate(passkeyId)}>
            <KeyRound aria-hidden /> Use my passkey
          </Button>
        )}
        {whoSigns.own.confirmedEmail && (
          <Button busy={code.isPending} onClick={() => code.mutate({ roomId })}>
            <Mail aria-hidden /> Mail me a code
          </Button>
        )}
        {hasAccountLock && <ButtonLink href="/dashboard">Sign in</ButtonLink>}
      </div>
      <p className="text-muted max-w-2xl text-xs">
        {passkeyId && obstacle && <PasskeyObstacle {...{ obstacle }} />} If you cannot unlock it, or someone else has
        locked it, tell the other parties and ask{" "}
        {page.isAppRoom ? "the app for a new link" : "the room’s owner to replace its holder"}.
      </p>
      <FailureNotice error={code.submittedAt > passkey.submittedAt ? code.error : passkey.error} />
      <Dialog open={code.isSuccess} onClose={code.reset} title="Unlock with a code">
        {code.data && <CodeForm roomId={roomId} mailed={code.data} verb="Unlock" onClose={code.reset} />}
      </Dialog>
    </Part>
  );
}
