"use client";

import { type ReactNode } from "react";
import { useWatch } from "react-hook-form";
import { attemptAt, type Attempt } from "@/components/api/attempt";
import type { Failure } from "@/components/api/failure";
import { useTRPCClient } from "@/components/api/trpc";
import { TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { explainByPlace } from "@/components/seat/term-forms";
import { useSitDown } from "@/components/seat/use-sit-down";
import { blankVoice, VOICE_LABELS, VoiceFields, voiceInputOf } from "@/components/seat/voice-fields";
import { Card } from "@/components/ui/card";
import { useKept } from "@/components/ui/use-kept";
import { roomSettings } from "@/server/room/room.inputs";
import { joinRequest } from "@/server/seats/seat.inputs";
import { termOf, TermsFields, type TermValues } from "./terms-fields";
import { useOpenedRooms } from "./use-opened-rooms";

const schema = joinRequest.extend(roomSettings.pick({ name: true, terms: true }).shape);

function VoiceOverTerms(): ReactNode {
  const terms = useWatch<{ terms: TermValues[] }, "terms">({ name: "terms" });
  return <VoiceFields terms={terms.map(termOf)} />;
}

/** Opens a room for two and takes one of its seats, whose page has the link to send. */
export function StartCard({ ownName }: { ownName: string }): ReactNode {
  const { rooms } = useTRPCClient();
  const { sitDown, goToSeat } = useSitDown();
  const { keep } = useOpenedRooms();
  // The room has its own retry key, so that mending a refused seat opens no second room.
  const [opening, setOpening] = useKept<Attempt>("opening a room");
  const form = useForm({
    schema,
    initial: { name: "", displayName: ownName, terms: [] as TermValues[], ...blankVoice([]) },
    toInput(values) {
      const terms = values.terms.map(termOf);
      const names = { name: values.name.trim(), displayName: values.displayName.trim() };
      return { ...names, terms: terms.length > 0 ? terms : undefined, ...voiceInputOf(terms, values) };
    },
    labels: VOICE_LABELS,
    async send({ name, terms, ...seat }, idempotencyKey) {
      const attempt = attemptAt({ name, terms }, opening ?? null);
      setOpening(attempt);
      const room = await rooms.create.mutate({
        name,
        terms,
        maxParticipants: 2,
        idempotencyKey: attempt.key,
      });
      keep(room);
      return sitDown({ ...seat, roomId: room.roomId, idempotencyKey }, room.manageUrl);
    },
    explain: (error): Failure => explainByPlace(form.fields.getValues("terms").map(termOf), error),
    onSaved(seatKey) {
      setOpening(undefined);
      goToSeat(seatKey);
    },
    keptAs: "agreement",
    afterwards: "leave",
  });
  return (
    <Card className="sm:p-7">
      <h2 className="mb-4 font-serif text-2xl tracking-tight">Reach an agreement</h2>
      <Form form={form} aria-label="Reach an agreement" verb="Get the link to send" wide>
        <TextField
          label="What do you want to agree on?"
          name="name"
          autoComplete="off"
          placeholder="The lease of the flat on Mill Lane"
        />
        <TermsFields />
        <TextField label="What should they call you?" name="displayName" autoComplete="nickname" />
        <VoiceOverTerms />
      </Form>
    </Card>
  );
}
