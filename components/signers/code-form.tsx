import type { ReactNode } from "react";
import { useTRPCClient } from "@/components/api/trpc";
import { TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { Notice } from "@/components/ui/notice";
import type { MailedCode } from "@/server/signers/signer.types";

interface CodeFormProps {
  roomId: string;
  mailed: MailedCode;
  verb: string;
  /** Called when the code was right, and on Cancel. */
  onClose: () => void;
}

/** Takes the code that confirms a seat's address, or that unlocks the seat in this browser. */
export function CodeForm({ roomId, mailed: { ticket, address, problem }, verb, onClose }: CodeFormProps): ReactNode {
  const { signers } = useTRPCClient();
  const form = useForm({
    schema: async () => (await import("@/server/notices/notice.inputs")).codeRequest,
    initial: { code: "" },
    send: (fields) => signers.enterCode.mutate({ roomId, ticket, ...fields }),
    onSaved: onClose,
    asksBeforeLeaving: false,
  });
  return (
    <Form form={form} verb={verb} onCancel={onClose}>
      {problem && <Notice tone="caution">{problem}</Notice>}
      <TextField
        label="Code from the mail"
        name="code"
        inputMode="numeric"
        autoComplete="one-time-code"
        hint={`It was sent to ${address}.`}
      />
    </Form>
  );
}
