import type { ReactNode } from "react";
import { SelectField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import type { Option } from "@/components/ui/input";
import { rotateRequest } from "@/server/webhooks/webhook.inputs";

const HOUR = 3600;
const OVERLAPS: Option<number>[] = [
  [0, "Stops at once"],
  [HOUR, "Signs too, for an hour"],
  [24 * HOUR, "Signs too, for a day"],
  [7 * 24 * HOUR, "Signs too, for a week"],
];

export function OverlapField(): ReactNode {
  const hint = "An overlap gives you time to change the receiver. If the secret has leaked, stop it at once.";
  return <SelectField label="The old secret" name="overlap_seconds" options={OVERLAPS} hint={hint} />;
}

type Rotate = (overlapSeconds: number) => Promise<unknown>;

export function RotateForm({ rotate, onClose }: { rotate: Rotate; onClose: () => void }): ReactNode {
  const form = useForm({
    schema: rotateRequest,
    initial: { overlap_seconds: 0 },
    send: ({ overlap_seconds: seconds }) => rotate(seconds ?? 0),
    onSaved: onClose,
  });
  return (
    <Form form={form} verb="Rotate the secret" onCancel={onClose}>
      <OverlapField />
    </Form>
  );
}
