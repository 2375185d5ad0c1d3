"use client";

import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { ConfirmButton, ConfirmDialog, type Confirmation } from "@/components/api/confirm-dialog";
import { useTRPCClient } from "@/components/api/trpc";
import { SelectField, TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { Notice } from "@/components/ui/notice";
import { Setting } from "@/components/ui/setting";
import { roomInput } from "@/server/operator/operator.inputs";

export function ReportedRoom(): ReactNode {
  const { operator } = useTRPCClient();
  const [asking, ask] = useState<Confirmation | null>(null);
  const [done, setDone] = useState<string>();
  const form = useForm({
    schema: roomInput,
    initial: { room: "", erases: false },
    asksBeforeLeaving: false,
    async send(input): Promise<void> {
      setDone(undefined);
      if (!form.fields.getValues("erases")) {
        await operator.unlistRoom.mutate(input);
        setDone("The room is out of the lobby. Its owner can list it again.");
        return;
      }
      ask({
        title: "Erase this room?",
        consequence: `All that was said, agreed and shared in ${input.room} goes for good, and the parties’ copies with it.`,
        verb: "Erase the room",
        act: () => operator.deleteRoom.mutate(input).then(() => setDone("The room is erased.")),
      });
    },
  });
  return (
    <Setting title="A reported room" about="These pages list no room. Give the link that came with the report.">
      <Form form={form} verb="Apply">
        <div className="grid gap-4 sm:grid-cols-[minmax(0,1fr)_12rem]">
          <TextField
            label="Room"
            name="room"
            autoComplete="off"
            placeholder="Its id, its watch id or any of its links"
          />
          <SelectField
            label="What to do"
            name="erases"
            options={[
              [false, "Unlist it"],
              [true, "Erase it"],
            ]}
          />
        </div>
      </Form>
      {done && <Notice tone="good">{done}</Notice>}
      <ConfirmDialog asking={asking} onClose={() => ask(null)} />
    </Setting>
  );
}

export function SigningKey(): ReactNode {
  const { operator } = useTRPCClient();
  const rotate = useMutation({ mutationFn: () => operator.rotateSigningKey.mutate() });
  return (
    <Setting title="The signing key" about="It signs the certificates of agreements.">
      <ConfirmButton
        className="self-start"
        title="Sign with a new key?"
        consequence="New certificates are signed with it. Those of the old keys still verify."
        verb="Rotate the key"
        act={rotate.mutateAsync}
      >
        Rotate
      </ConfirmButton>
      {rotate.data && (
        <Notice tone="good">
          The new key’s id is <code>{rotate.data.kid}</code>.
        </Notice>
      )}
    </Setting>
  );
}
