import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { randomKey } from "@/components/api/attempt";
import { problemWith } from "@/components/api/failure";
import { useTRPC } from "@/components/api/trpc";
import { useSpeaker } from "@/components/composer/use-speaker";
import { Field } from "@/components/ui/field";
import { Input, Textarea } from "@/components/ui/input";
import type { CreatedRoom } from "@/server/room/room.types";
import { RoomForm } from "./room-form";

interface LinkRoomFormProps {
  /** A member of an organization speaks under the account's name. */
  memberName: string | null;
  onOpened: (room: CreatedRoom) => void;
}

export function LinkRoomForm({ memberName, onOpened }: LinkRoomFormProps): ReactNode {
  const trpc = useTRPC();
  const { lastName, remember } = useSpeaker();
  const [namePassword] = useState(randomKey);
  const { mutate, isPending, error } = useMutation(
    trpc.rooms.createLink.mutationOptions({
      onSuccess(room, { author }) {
        if (!memberName) remember(room.roomId, author, namePassword);
        onOpened(room);
      },
    }),
  );
  return (
    <RoomForm
      busy={isPending}
      error={error}
      onSubmit={({ text, ...shared }) =>
        mutate({ ...shared, namePassword, author: text("author").trim(), content: text("content") })
      }
    >
      <Field label="Your name" error={problemWith(error, "author")}>
        {(control) => (
          <Input
            {...control}
            name="author"
            required
            autoComplete="nickname"
            readOnly={memberName !== null}
            defaultValue={memberName ?? lastName}
          />
        )}
      </Field>
      <Field
        label="First message"
        hint="In Markdown. Its first line names the room."
        error={problemWith(error, "content")}
      >
        {(control) => (
          <Textarea
            {...control}
            name="content"
            required
            placeholder="What is this about, and what do you need?"
            className="max-h-80 min-h-31"
          />
        )}
      </Field>
    </RoomForm>
  );
}
