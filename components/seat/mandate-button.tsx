import { useState, type ReactNode } from "react";
import { useTRPCClient } from "@/components/api/trpc";
import { Form } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import type { Mandate } from "@/server/agents/bargainer/mandate";
import type { Term } from "@/server/room/terms/terms";
import { mandateInput } from "@/server/seats/seat.inputs";
import { MandateFields } from "./mandate-fields";
import { explainByPlace, mandateFrom, wishValuesOf } from "./term-forms";

interface MandateProps {
  roomId: string;
  terms: Term[];
  mandate: Mandate | null;
}

const schema = mandateInput.refine(({ mandate }) => Object.keys(mandate).length > 0, {
  path: ["mandate"],
  error: "must have a term that matters to you, or your agent would take any offer",
});

function MandateForm({ roomId, terms, mandate, onDone }: MandateProps & { onDone: () => void }): ReactNode {
  const { seats } = useTRPCClient();
  const form = useForm({
    schema,
    initial: { wishes: wishValuesOf(terms, mandate) },
    toInput: ({ wishes }) => ({ roomId, mandate: mandateFrom(terms, wishes) ?? {} }),
    labels: { mandate: "Your limits" },
    send: (input) => seats.setMandate.mutate(input),
    explain: (error) => explainByPlace(terms, error),
    onSaved: onDone,
  });
  return (
    <Form form={form} verb="Save my limits" onCancel={onDone}>
      <MandateFields terms={terms} />
    </Form>
  );
}

export function MandateButton(props: MandateProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button variant="secondary" size="sm" onClick={() => setOpen(true)}>
        {props.mandate ? "Change my limits" : "Set my limits"}
      </Button>
      <Dialog
        open={isOpen}
        onClose={() => setOpen(false)}
        title="Your limits"
        description="Changing them withdraws an approval of yours that is not yet final."
      >
        <MandateForm {...props} onDone={() => setOpen(false)} />
      </Dialog>
    </>
  );
}
