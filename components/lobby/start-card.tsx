"use client";

import { type ReactNode } from "react";
import { useWatch } from "react-hook-form";
import { attemptAt, type Attempt } from "@/components/api/attempt";
import type { Failure } from "@/components/api/failure";
import { useTRPCClient } from "@/components/api/trpc";
import { FileDrop } from "@/components/files/file-drop";
import { SelectField, TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { NumberField } from "@/components/form/number-field";
import { useForm } from "@/components/form/use-form";
import type { Imported } from "@/components/import/imported";
import { loadSending, useContractFile } from "@/components/import/use-contract-file";
import { explainByPlace } from "@/components/seat/term-forms";
import { useSitDown } from "@/components/seat/use-sit-down";
import { blankVoice, VOICE_LABELS, VoiceFields, voiceInputOf } from "@/components/seat/voice-fields";
import { Card } from "@/components/ui/card";
import type { Option } from "@/components/ui/input";
import { useKept } from "@/components/ui/use-kept";
import { LIMITS } from "@/server/room/limits";
import { ContractField } from "./contract-field";
import { DeadlineField, deadlineOf } from "./deadline-field";
import { termOf, TermsFields, type TermValues } from "./terms-fields";
import { useOpenedRooms } from "./use-opened-rooms";

const PARTY_COUNTS = Array.from({ length: LIMITS.seats - 1 }, (_, index): Option<number> => [
  index + 2,
  `${index + 2}`,
]);

function MaxOffersField(): ReactNode {
  const terms = useWatch<{ terms: TermValues[] }, "terms">({ name: "terms" });
  if (terms.length === 0) return null;
  const hint = "For all parties together. The last one can still be approved.";
  return <NumberField label="Most offers" name="maxOffers" optional min={1} max={LIMITS.offers} hint={hint} />;
}

function VoiceOverTerms(): ReactNode {
  const terms = useWatch<{ terms: TermValues[] }, "terms">({ name: "terms" });
  return <VoiceFields terms={terms.map(termOf)} />;
}

/** Opens a room with a seat for each party and takes one of its seats, whose page has the link to send. */
export function StartCard({ ownName }: { ownName: string }): ReactNode {
  const { rooms } = useTRPCClient();
  const { sitDown, goToSeat } = useSitDown();
  const { keep } = useOpenedRooms();
  // Opening the room has its own idempotency key, so that retrying after a refused seat opens no second room.
  const [opening, setOpening] = useKept<Attempt>("opening a room");
  const [imported, setImported] = useKept<Imported>("a contract's file");
  const form = useForm({
    schema: async () => (await import("./start-schema")).startSchema,
    initial: {
      name: "",
      document: "",
      maxParticipants: 2,
      displayName: ownName,
      terms: [] as TermValues[],
      deadline: "",
      maxOffers: null as number | null,
      ...blankVoice([]),
    },
    toInput(values) {
      const terms = values.terms.map(termOf);
      const names = { name: values.name.trim(), displayName: values.displayName.trim() };
      const rules = { maxParticipants: values.maxParticipants, deadline: deadlineOf(values.deadline) };
      const bargaining = terms.length > 0 && { terms, maxOffers: values.maxOffers };
      const document = values.document.trim() ? values.document : undefined;
      return { ...names, document, ...rules, ...bargaining, ...voiceInputOf(terms, values) };
    },
    labels: { ...VOICE_LABELS, document: "The contract’s text" },
    async send({ name, terms, document, maxParticipants, deadline, maxOffers, ...seat }, idempotencyKey) {
      // The person writes a file's text as their own version, so that the room keeps the file and its comments.
      // With terms that would take an offer, so the room starts from the text instead.
      const file = document && !terms ? imported : undefined;
      const settings = { name, terms, document: file ? undefined : document, maxParticipants, deadline, maxOffers };
      const attempt = attemptAt({ ...settings, document, keepOriginal: file?.keepOriginal }, opening ?? null);
      setOpening(attempt);
      const room = await rooms.create.mutate({
        ...settings,
        maxMessages: LIMITS.seatedMessages,
        require: ["person", "all_seats"],
        idempotencyKey: attempt.key,
      });
      keep(room);
      const { roomId } = room;
      const seatKey = await sitDown({ ...seat, roomId, idempotencyKey }, room.manageUrl);
      const version = { roomId, baseVersion: 0, text: document, idempotencyKey };
      if (file) await (await loadSending()).saveContract(file, seatKey, version);
      return seatKey;
    },
    explain: (error): Failure => explainByPlace(form.fields.getValues("terms").map(termOf), error),
    onSaved(seatKey) {
      setOpening(undefined);
      setImported(undefined);
      goToSeat(seatKey);
    },
    keptAs: "agreement",
    afterwards: "leave",
  });
  const reading = useContractFile(
    async (file) => (await loadSending()).convertContract(file),
    (read) => {
      const { getValues, setValue } = form.fields;
      setImported(read);
      setValue("document", read.text);
      if (!getValues("name")) setValue("name", read.file.name.replace(/\.\w+$/, ""));
    },
  );
  return (
    <Card className="sm:p-7">
      <h2 className="mb-4 font-serif text-2xl tracking-tight">Reach an agreement</h2>
      <FileDrop onFiles={([file]) => file && reading.read(file)} className="rounded-md outline-offset-8">
        <Form
          form={form}
          aria-label="Reach an agreement"
          verb="Get the link to send"
          wide
          incomplete={reading.isReading}
        >
          <TextField
            label="What do you want to agree on?"
            name="name"
            autoComplete="off"
            placeholder="The lease of the flat on Mill Lane"
          />
          <ContractField {...{ reading, imported }} onChange={setImported} />
          <SelectField
            label="How many parties, counting you?"
            name="maxParticipants"
            options={PARTY_COUNTS}
            hint="Nothing is agreed until each of them has approved it on their own page."
          />
          <TermsFields />
          <MaxOffersField />
          <DeadlineField />
          <TextField label="What should they call you?" name="displayName" autoComplete="nickname" />
          <VoiceOverTerms />
        </Form>
      </FileDrop>
    </Card>
  );
}
