import type { ReactNode } from "react";
import { useWatch } from "react-hook-form";
import { useTRPCClient } from "@/components/api/trpc";
import { SelectField, TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { optionsOf } from "@/components/ui/input";
import { CHAT_ADDRESSES, CHAT_NAMES } from "@/components/webhooks/wording";
import { chatRequest, codeRequest, emailRequest } from "@/server/notices/notice.inputs";
import type { ChatFormat } from "@/server/webhooks/formats";
import { useShowChannels } from "./use-channels";

interface AddingProps {
  roomId: string;
  onClose: () => void;
}

export function EmailForm({ roomId, onClose }: AddingProps): ReactNode {
  const { notices } = useTRPCClient();
  const show = useShowChannels(roomId);
  const form = useForm({
    schema: emailRequest,
    initial: { address: "" },
    send: (fields) => notices.addEmail.mutate({ roomId, ...fields }).then(show),
    onSaved: onClose,
  });
  return (
    <Form form={form} verb="Send me a code" onCancel={onClose}>
      <TextField
        label="Your e-mail address"
        name="address"
        type="email"
        autoComplete="email"
        hint="We send a code first, for you to type here. Nobody else in the room sees your address."
      />
    </Form>
  );
}

export function CodeForm({ roomId, channelId }: { roomId: string; channelId: string }): ReactNode {
  const { notices } = useTRPCClient();
  const show = useShowChannels(roomId);
  const form = useForm({
    schema: codeRequest,
    initial: { code: "" },
    send: (fields) => notices.confirmEmail.mutate({ roomId, channelId, ...fields }),
    onSaved: show,
    asksBeforeLeaving: false,
  });
  return (
    <Form form={form} verb="Confirm" className="text-ink mt-2">
      <TextField label="Code from the mail" name="code" inputMode="numeric" autoComplete="one-time-code" />
    </Form>
  );
}

export function ChatForm({ roomId, onClose }: AddingProps): ReactNode {
  const { notices } = useTRPCClient();
  const show = useShowChannels(roomId);
  const initial: { format: ChatFormat; url: string } = { format: "ntfy", url: "" };
  const form = useForm({
    schema: chatRequest,
    initial,
    send: (fields) => notices.addChat.mutate({ roomId, ...fields }).then(show),
    onSaved: onClose,
  });
  const { placeholder, hint } = CHAT_ADDRESSES[useWatch({ control: form.fields.control, name: "format" })];
  return (
    <Form form={form} verb="Tell me there" onCancel={onClose}>
      <SelectField label="App" name="format" options={optionsOf(CHAT_NAMES)} />
      <TextField label="Address" name="url" type="url" placeholder={placeholder} hint={hint} />
      <p className="text-muted text-xs">
        Whoever reads along there sees the room’s name and who agreed, but cannot open your seat.
      </p>
    </Form>
  );
}
