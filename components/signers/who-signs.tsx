import type { ReactNode } from "react";
import { onDemand } from "@/components/api/on-demand";
import { VisibleText } from "@/components/markdown/visible-text";
import { DialogButton } from "@/components/ui/dialog";
import type { SeatPage } from "@/server/seats/seat.types";
import { SignerFacts } from "./signer-facts";
import { needsAddress, useIsLocked } from "./use-standing";

const SignerForms = onDemand(async () => (await import("./signer-forms")).SignerForms);

export function WhoSignsButton({ page }: { page: SeatPage }): ReactNode {
  const { declared, confirmedEmail } = page.whoSigns.own;
  const isRequired = needsAddress(page);
  return (
    <DialogButton
      label={
        isRequired ? "Confirm your address" : (declared ?? confirmedEmail) ? "Change your details" : "Say who signs"
      }
      variant={isRequired ? "primary" : "secondary"}
      className="self-start"
      title="Who signs for this seat"
      description="The other parties will see all of this. So will anyone who can read the agreement’s certificate or PDF."
    >
      {() => <SignerForms page={page} />}
    </DialogButton>
  );
}

/** The people behind the seats, as the certificate would name them now. It stands above the button that approves. */
export function WhoSignsList({ page }: { page: SeatPage }): ReactNode {
  const { seat, whoSigns, isStandIn, linkIsAgents } = page;
  const { own, others } = whoSigns;
  const mayChange = !useIsLocked(page) && seat.active && !isStandIn && !linkIsAgents;
  const named =
    (own.declared ?? own.confirmedEmail) ? [{ ...own, id: seat.participantId, name: seat.displayName }] : [];
  const people = [...named, ...others];
  if (people.length === 0 && !mayChange) return null;
  return (
    <div role="group" aria-label="Who signs" className="flex flex-col gap-3 border-t pt-3 text-sm print:hidden">
      <div className="flex flex-wrap items-center justify-between gap-2">
        <h3 className="font-semibold">Who signs</h3>
        {mayChange && <WhoSignsButton page={page} />}
      </div>
      {people.map((person) => (
        <div key={person.id} className="overflow-clip wrap-anywhere">
          <p className="font-medium">
            For{" "}
            <bdi>
              <VisibleText text={person.name} />
            </bdi>
          </p>
          <SignerFacts of={person} />
        </div>
      ))}
    </div>
  );
}
