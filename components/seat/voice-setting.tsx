import { useState, type ReactNode } from "react";
import { useTRPCClient } from "@/components/api/trpc";
import { Form } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { countOf } from "@/components/room/room-wording";
import { Button } from "@/components/ui/button";
import { voiceInput } from "@/server/seats/seat.inputs";
import type { SeatPage } from "@/server/seats/seat.types";
import { REMOTE_SCHEMA } from "./remote-schema";
import { explainByPlace } from "./term-forms";
import { useInvites } from "./use-invites";
import { blankVoice, VOICE_LABELS, VoiceFields, voiceInputOf } from "./voice-fields";

const schema = voiceInput.extend(REMOTE_SCHEMA);

function describeVoice({ seat, hosted, remoteHost }: SeatPage): string {
  if (seat.voice === "agent")
    return "Your own agent speaks for you. Choosing it again gives a new invite, and ends the old one.";
  if (!hosted) return "You speak for yourself.";
  const { model, turnsLeft } = hosted;
  const turns = `It has ${countOf(turnsLeft, "turn")} left before it asks whether to go on.`;
  if (remoteHost) return `Your agent at ${remoteHost} speaks for you, and is sent the talks and your corner. ${turns}`;
  const whose = model?.appName ? `the model of the app ${model.appName}` : "this server’s model";
  const runs = model
    ? `It runs on ${model.name}, ${whose}, so whoever runs that model sees your brief.`
    : "It runs on no model, so nothing that you told it leaves this server.";
  return `A hosted agent speaks for you. ${runs} ${turns}`;
}

function VoiceForm({
  page,
  onChanged,
  onCancel,
}: {
  page: SeatPage;
  onChanged: () => void;
  onCancel: () => void;
}): ReactNode {
  const { seats } = useTRPCClient();
  const { keep } = useInvites();
  const { room, seat, mandate, hasMandate, hasBrief, remoteHost, isAppRoom, isStandIn, corner } = page;
  const { roomId, terms = [] } = room;
  const form = useForm({
    schema,
    initial: {
      ...blankVoice(terms, mandate),
      voice: seat.voice,
      keepsBrief: hasBrief,
      keepsRemote: remoteHost !== null,
    },
    toInput: (values) => ({ roomId, ...voiceInputOf(terms, values) }),
    labels: VOICE_LABELS,
    async send(input) {
      const { invite, token } = await seats.setVoice.mutate(input);
      keep(
        seat.participantId,
        invite ? { text: invite, token, afterLine: room.latestSeq, afterCorner: corner.at(-1)?.seq ?? 0 } : undefined,
      );
    },
    explain: (error) => explainByPlace(terms, error),
    onSaved: onChanged,
  });
  return (
    <Form form={form} verb="Hand the seat over" onCancel={onCancel}>
      <VoiceFields {...{ terms, hasBrief, remoteHost, hasMandate, isAppRoom, isStandIn }} />
      <p className="text-muted text-xs">
        Everyone in the room sees the change, and the voice before it falls silent. An agent’s vote and its open
        approval are withdrawn.
      </p>
    </Form>
  );
}

export function VoiceSetting({ page, onChanged }: { page: SeatPage; onChanged: () => void }): ReactNode {
  const [isChanging, setChanging] = useState(false);
  return (
    <>
      <p className="text-sm wrap-anywhere">{describeVoice(page)}</p>
      {isChanging ? (
        <VoiceForm page={page} onChanged={onChanged} onCancel={() => setChanging(false)} />
      ) : (
        <Button variant="secondary" onClick={() => setChanging(true)} className="self-start">
          Change who speaks
        </Button>
      )}
    </>
  );
}
