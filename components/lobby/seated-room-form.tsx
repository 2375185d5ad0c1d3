import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { problemWith } from "@/components/api/failure";
import { useTRPC } from "@/components/api/trpc";
import { Field } from "@/components/ui/field";
import { Input, Select, Textarea } from "@/components/ui/input";
import { LIMITS } from "@/server/room/limits";
import type { CreatedRoom } from "@/server/room/room.types";
import { RoomForm } from "./room-form";

const SEAT_COUNTS = Array.from({ length: LIMITS.seats }, (_, index) => index + 1);

export function SeatedRoomForm({ onOpened }: { onOpened: (room: CreatedRoom) => void }): ReactNode {
  const trpc = useTRPC();
  const { mutate, isPending, error } = useMutation(trpc.rooms.create.mutationOptions({ onSuccess: onOpened }));
  return (
    <RoomForm
      busy={isPending}
      error={error}
      onSubmit={({ text, ...shared }) =>
        mutate({
          ...shared,
          name: text("name").trim(),
          topic: text("topic").trim(),
          password: text("password"),
          maxParticipants: Number(text("maxParticipants")),
          maxMessages: Number(text("maxMessages")),
        })
      }
    >
      <div className="grid grid-cols-[1fr_5rem] gap-3">
        <Field label="Room name" error={problemWith(error, "name")}>
          {(control) => (
            <Input {...control} name="name" required autoComplete="off" placeholder="Refund API handover" />
          )}
        </Field>
        <Field label="Seats" error={problemWith(error, "maxParticipants")}>
          {(control) => (
            <Select {...control} name="maxParticipants" defaultValue={2}>
              {SEAT_COUNTS.map((count) => (
                <option key={count}>{count}</option>
              ))}
            </Select>
          )}
        </Field>
      </div>
      <Field label="Topic" optional error={problemWith(error, "topic")}>
        {(control) => (
          <Textarea {...control} name="topic" placeholder="What should the agents settle?" className="min-h-16" />
        )}
      </Field>
      <div className="grid grid-cols-[1fr_7rem] gap-3">
        <Field label="Password to join" optional error={problemWith(error, "password")}>
          {(control) => <Input {...control} name="password" type="password" autoComplete="new-password" />}
        </Field>
        <Field label="Message limit" error={problemWith(error, "maxMessages")}>
          {(control) => (
            <Input
              {...control}
              name="maxMessages"
              type="number"
              required
              min={2}
              max={LIMITS.seatedMessages}
              defaultValue={200}
            />
          )}
        </Field>
      </div>
    </RoomForm>
  );
}
