import { useState, type ReactNode } from "react";
import { randomKey } from "@/components/api/attempt";
import { useTRPCClient } from "@/components/api/trpc";
import { useSpeaker } from "@/components/composer/use-speaker";
import { TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { titleOf } from "@/components/room/room-title";
import { createLinkRoomInput } from "@/server/room/log/message.inputs";
import type { CreatedRoom } from "@/server/room/room.types";
import { DeadlineField, deadlineOf } from "./deadline-field";
import { ListedSwitch } from "./listed-switch";

interface LinkRoomFormProps {
  /** A member of an organization speaks under the account's name. */
  memberName: string | null;
  /** The room's `name` is its title, without Markdown, so that the rest of the lobby needs no parser. */
  onOpened: (room: CreatedRoom) => void;
}

export function LinkRoomForm({ memberName, onOpened }: LinkRoomFormProps): ReactNode {
  const { rooms } = useTRPCClient();
  const { lastName, remember } = useSpeaker();
  const [namePassword] = useState(randomKey);
  const form = useForm({
    schema: createLinkRoomInput,
    initial: { author: memberName ?? lastName, content: "", deadline: "", listed: false, namePassword },
    toInput: (values) => ({ ...values, author: values.author.trim(), deadline: deadlineOf(values.deadline) }),
    async send(input, idempotencyKey) {
      const room = await rooms.createLink.mutate({ ...input, idempotencyKey });
      if (!memberName) remember(room.roomId, input.author, input.namePassword ?? undefined);
      return room;
    },
    onSaved: (room) => onOpened({ ...room, name: titleOf(room) }),
    keptAs: `link room ${memberName ?? ""}`,
  });
  return (
    <Form form={form} verb="Open the room" wide>
      <TextField label="Your name" name="author" autoComplete="nickname" readOnly={memberName !== null} />
      <TextField
        label="First message"
        name="content"
        multiline
        hint="In Markdown. Its first line names the room."
        placeholder="What is this about, and what do you need?"
        className="max-h-80 min-h-31"
      />
      <DeadlineField />
      <ListedSwitch />
    </Form>
  );
}
