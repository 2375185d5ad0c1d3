import type { ReactNode } from "react";
import { COPIES_ARE_KEPT } from "@/components/copies/copy-wording";
import { TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { DialogButton } from "@/components/ui/dialog";
import { reopenRequest, type ReopenRequest } from "@/server/owner/owner.inputs";
import type { ParticipantView } from "@/server/room/room.types";
import { useOwnedRoom, useOwnerAction } from "./owned-room";

function ReopenForm({ holder, onClose }: { holder?: ParticipantView; onClose: () => void }): ReactNode {
  const needsPassword = useOwnedRoom().view.reopensOnlyWithPassword;
  const reopen = useOwnerAction((api, roomRef, request: ReopenRequest) =>
    api.owner.reopenSeats.mutate({ ...roomRef, ...request }),
  );
  const form = useForm({
    schema: reopenRequest,
    initial: { participant: holder?.participantId, password: "" },
    send: (request) => reopen.mutateAsync(request),
    onSaved: onClose,
  });
  return (
    <Form form={form} verb="Open the seat" onCancel={onClose}>
      <p className="text-sm/6 wrap-anywhere">
        {holder && (
          <>
            <bdi className="font-semibold">{holder.displayName}</bdi> loses the seat and the name, and an approval of
            theirs that is not yet final is withdrawn. {COPIES_ARE_KEPT}{" "}
          </>
        )}
        Anyone with the invite can then take a free seat. A newcomer inherits no vote or approval, and the former holder
        stays a party to the document, unless a new version names its parties.
      </p>
      <TextField
        name="password"
        label="New password"
        autoComplete="off"
        optional={!needsPassword}
        hint={needsPassword ? "The lobby may have shown this room’s link to everyone." : "Keeps the former holder out."}
      />
    </Form>
  );
}

/** Opens a seat to a newcomer. With a `holder`, it removes that participant from the seat first. */
export function ReopenButton({ holder }: { holder?: ParticipantView }): ReactNode {
  return (
    <DialogButton label={holder ? "Replace" : "Open again"} title="Open this seat again?">
      {(close) => <ReopenForm holder={holder} onClose={close} />}
    </DialogButton>
  );
}
