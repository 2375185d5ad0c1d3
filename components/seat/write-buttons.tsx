import { HandCoins, PenLine } from "lucide-react";
import type { ReactNode } from "react";
import { onDemand } from "@/components/api/on-demand";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import type { SeatPage } from "@/server/seats/seat.types";
import { useDocumentDraft } from "./editor/draft";
import { useLostReply } from "./editor/use-lost-reply";
import type { Writing, WritingProps } from "./writing";

const DocumentEditor = onDemand(async () => (await import("./editor/document-editor")).DocumentEditor);
const OfferForm = onDemand(async () => (await import("./offer-form")).OfferForm);

function verbFor({ document: newest }: SeatPage): string {
  return !newest ? "Write the first draft" : newest.agreed ? "Propose an amendment" : "Edit the text";
}

export function WriteButtons({ page, onChoose }: { page: SeatPage; onChoose: (writing: Writing) => void }): ReactNode {
  const { room, seat, document: newest } = page;
  const [draft] = useDocumentDraft(seat.participantId);
  if (room.offersLeft === 0) {
    const outcome = newest?.agreed
      ? "what was agreed cannot be amended here"
      : "this version is the only one that can be agreed";
    return <p className="text-muted text-center text-xs">No offers are left, so {outcome}.</p>;
  }
  return (
    <div className="flex flex-wrap gap-2 print:hidden">
      {room.terms && (
        <Button variant={newest?.values ? "secondary" : "primary"} onClick={() => onChoose("offer")} className="grow">
          <HandCoins aria-hidden /> Make an offer
        </Button>
      )}
      {(newest?.values ?? !room.terms) && (
        <Button variant="secondary" onClick={() => onChoose("words")} className="grow">
          <PenLine aria-hidden /> {draft ? "Go on with your draft" : verbFor(page)}
        </Button>
      )}
    </div>
  );
}

/** The dialogs are rendered apart from their buttons, which move when the first version arrives. */
export function WriteDialogs({ writing, ...props }: WritingProps & { writing: Writing | null }): ReactNode {
  // An open editor checks for a lost reply itself, since only it knows whether one is still on its way.
  useLostReply(props, writing === null);
  return (
    <>
      <Dialog
        open={writing === "offer"}
        onClose={props.onCancel}
        title="Make an offer"
        description={`It binds you only once you approve it.${props.page.room.offersLeft === 1 ? " It is the last offer that anyone can make." : ""}`}
      >
        <OfferForm {...props} />
      </Dialog>
      <Dialog
        open={writing === "words"}
        onClose={props.onCancel}
        title={verbFor(props.page)}
        description="Saving makes a new version, which everyone has to approve, you too."
        className="max-w-3xl"
      >
        <DocumentEditor {...props} />
      </Dialog>
    </>
  );
}
