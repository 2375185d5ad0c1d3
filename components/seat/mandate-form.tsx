import type { ReactNode } from "react";
import { useTRPCClient } from "@/components/api/trpc";
import { Form } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { mandateInput } from "@/server/seats/seat.inputs";
import type { SeatPage } from "@/server/seats/seat.types";
import { MandateFields } from "./mandate-fields";
import { explainByPlace, mandateFrom, wishValuesOf } from "./term-forms";

const bargainersSchema = mandateInput.refine(({ mandate }) => Object.keys(mandate).length > 0, {
  path: ["mandate"],
  error: "must have a term that matters to you, or your agent would take any offer",
});

export function MandateForm({ page, onDone }: { page: SeatPage; onDone: () => void }): ReactNode {
  const { seats } = useTRPCClient();
  const { room, mandate, hosted } = page;
  const { roomId, terms = [] } = room;
  const form = useForm({
    schema: hosted?.bargains ? bargainersSchema : mandateInput,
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
