import { HandCoins, PenLine } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import type { SeatState } from "@/server/seats/seat.types";
import { DocumentEditor, useDocumentDraft } from "./document-editor";
import { OfferForm } from "./offer-form";

/** The ways to write a version: its words, and in a room with terms its values. */
export function WriteButtons({
  page,
  onWritten,
}: {
  page: SeatState;
  onWritten: (version: number) => void;
}): ReactNode {
  const { room, seat, document: newest } = page;
  const [dialog, setDialog] = useState<"words" | "offer" | null>(null);
  const [draft] = useDocumentDraft(seat.participantId);
  const close = (): void => setDialog(null);
  const writing = {
    page,
    onCancel: close,
    onSaved({ version }: { version: number }) {
      close();
      onWritten(version);
    },
  };
  const verb = !newest ? "Write the first draft" : newest.agreed ? "Propose an amendment" : "Edit the text";
  return (
    <div className="flex flex-wrap gap-2 print:hidden">
      {room.terms && (
        <Button variant={newest ? "secondary" : "primary"} onClick={() => setDialog("offer")} className="grow">
          <HandCoins aria-hidden /> Make an offer
        </Button>
      )}
      {(newest !== null || !room.terms) && (
        <Button variant="secondary" onClick={() => setDialog("words")} className="grow">
          <PenLine aria-hidden /> {draft ? "Go on with your draft" : verb}
        </Button>
      )}
      <Dialog
        open={dialog === "offer"}
        onClose={close}
        title="Make an offer"
        description="It binds you only once you approve it."
      >
        <OfferForm {...writing} />
      </Dialog>
      <Dialog
        open={dialog === "words"}
        onClose={close}
        title={verb}
        description="Saving makes a new version, which everyone has to approve, you too."
        className="max-w-3xl"
      >
        <DocumentEditor {...writing} />
      </Dialog>
    </div>
  );
}
