import { useState, type ReactNode } from "react";
import { onDemand } from "@/components/api/on-demand";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import type { SeatPage } from "@/server/seats/seat.types";

const MandateForm = onDemand(async () => (await import("./mandate-form")).MandateForm);

/** Shows only in a room with terms, and only to the seat's own person. */
export function MandateButton({ page }: { page: SeatPage }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  if (!page.room.terms || page.linkIsAgents) return null;
  return (
    <>
      <Button variant="secondary" size="sm" className="self-start" onClick={() => setOpen(true)}>
        {page.mandate ? "Change my limits" : "Set my limits"}
      </Button>
      <Dialog
        open={isOpen}
        onClose={() => setOpen(false)}
        title="Your limits"
        description={
          page.hosted
            ? "Changing them withdraws an approval of yours that is not yet final."
            : "If an approval of yours is past the new limits and not yet final, it is withdrawn."
        }
      >
        <MandateForm page={page} onDone={() => setOpen(false)} />
      </Dialog>
    </>
  );
}
