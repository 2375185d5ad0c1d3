import type { ReactNode } from "react";
import { useTRPCClient } from "@/components/api/trpc";
import { SelectField, TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { NumberField } from "@/components/form/number-field";
import { useForm } from "@/components/form/use-form";
import type { Option } from "@/components/ui/input";
import { Switch } from "@/components/ui/switch";
import { LIMITS } from "@/server/room/limits";
import { REQUIREMENT_NAMES, REQUIREMENTS, type Requirement } from "@/server/room/requirements";
import type { CreatedRoom } from "@/server/room/room.types";
import { DeadlineField, deadlineOf } from "./deadline-field";
import { ListedSwitch } from "./listed-switch";

const SEAT_COUNTS = Array.from({ length: LIMITS.seats }, (_, index): Option<number> => [index + 1, `${index + 1}`]);

const REQUIREMENT_LABELS: Record<Requirement, string> = {
  person: "Require people to approve",
  all_seats: "Require every seat",
  email: "Require confirmed addresses",
  signature: "Require own signatures",
};

export function SeatedRoomForm({ onOpened }: { onOpened: (room: CreatedRoom) => void }): ReactNode {
  const { rooms } = useTRPCClient();
  const form = useForm({
    schema: async () => (await import("@/server/room/room.inputs")).roomSettings,
    initial: {
      name: "",
      topic: "",
      password: "",
      maxParticipants: 2,
      maxMessages: 200,
      deadline: "",
      listed: false,
      requires: { person: false, all_seats: false, email: false, signature: false },
    },
    toInput: ({ requires, ...values }) => ({
      ...values,
      name: values.name.trim(),
      topic: values.topic.trim(),
      deadline: deadlineOf(values.deadline),
      require: REQUIREMENT_NAMES.filter((each) => requires[each]),
    }),
    send: (settings, idempotencyKey) => rooms.create.mutate({ ...settings, idempotencyKey }),
    onSaved: onOpened,
    keptAs: "seated room",
  });
  return (
    <Form form={form} verb="Open the room" wide>
      <div className="grid grid-cols-[1fr_5rem] gap-3">
        <TextField label="Room name" name="name" autoComplete="off" placeholder="Refund API handover" />
        <SelectField label="Seats" name="maxParticipants" options={SEAT_COUNTS} />
      </div>
      <TextField
        label="Topic"
        name="topic"
        optional
        multiline
        placeholder="What should the agents settle?"
        className="min-h-16"
      />
      <div className="grid grid-cols-[1fr_7rem] gap-3">
        <TextField label="Password to join" name="password" optional type="password" autoComplete="new-password" />
        <NumberField label="Message limit" name="maxMessages" />
      </div>
      <DeadlineField />
      {REQUIREMENT_NAMES.map((each) => (
        <Switch
          key={each}
          {...form.fields.register(`requires.${each}`)}
          label={REQUIREMENT_LABELS[each]}
          hint={REQUIREMENTS[each]}
        />
      ))}
      <ListedSwitch />
    </Form>
  );
}
