"use client";

import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { useSpeaker } from "@/components/composer/use-speaker";
import { TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { Requirements } from "@/components/room/requirements";
import { RoomLimits } from "@/components/room/room-limits";
import { Disclosure } from "@/components/ui/disclosure";
import { ButtonLink } from "@/components/ui/link";
import type { RoomView } from "@/server/room/room.types";
import { joinInput } from "@/server/seats/seat.inputs";
import { seatPath } from "./seat-address";
import { explainByPlace } from "./term-forms";
import { useHeldSeats } from "./use-held-seats";
import { useSitDown } from "./use-sit-down";
import { REMOTE_SCHEMA } from "./remote-schema";
import { blankVoice, VOICE_LABELS, VoiceFields, voiceInputOf } from "./voice-fields";
import { WaysBack } from "./ways-back";

interface SeatFormProps {
  room: Pick<RoomView, "roomId" | "terms"> & Partial<RoomView>;
  invitation?: string;
  invitedName?: string;
}

export function SeatForm({ room, invitation, invitedName }: SeatFormProps): ReactNode {
  const { sitDown, goToSeat } = useSitDown();
  const { lastName } = useSpeaker();
  const { terms = [] } = room;
  const form = useForm({
    schema: joinInput.extend(REMOTE_SCHEMA),
    initial: { displayName: invitedName ?? lastName, password: "", ...blankVoice(terms) },
    toInput: (values) => ({
      roomId: room.roomId,
      invitation,
      displayName: values.displayName.trim(),
      password: values.password || undefined,
      ...voiceInputOf(terms, values),
    }),
    send: (input, idempotencyKey) => sitDown({ ...input, idempotencyKey }),
    labels: VOICE_LABELS,
    explain: (error) => explainByPlace(terms, error),
    onSaved: goToSeat,
    afterwards: "leave",
  });
  return (
    <Form form={form} aria-label="Take a seat" verb="Take the seat" wide>
      <Requirements of={room.require} />
      <RoomLimits room={room} />
      <TextField label="Your name" name="displayName" autoComplete="nickname" />
      {room.requiresPassword && <TextField label="Room password" name="password" type="password" autoComplete="off" />}
      <VoiceFields terms={terms} />
    </Form>
  );
}

/** Links to the seats that this browser holds in a room, and the form that takes a free one. */
export function TakeSeat({ room }: { room: RoomView }): ReactNode {
  const held = useHeldSeats().seats.filter(({ roomId }) => roomId === room.roomId);
  const isFree = room.joinable && !room.watchOnly;
  if (!isFree && held.length === 0) return null;
  return (
    <div className="flex flex-col gap-4">
      {held.map(({ seatId, seatKey, name }) => (
        <ButtonLink key={seatId} href={seatPath(seatKey)}>
          <span className="truncate">
            Go to your seat as <bdi>{name}</bdi>
          </span>
          <ArrowRight aria-hidden />
        </ButtonLink>
      ))}
      {isFree && held.length > 0 && <p className="text-muted border-t pt-4 text-sm">Or take another seat.</p>}
      {isFree && held.length === 0 && room.participantCount > 0 && (
        <Disclosure summary="Did you take a seat in another browser?">
          <WaysBack />
        </Disclosure>
      )}
      {isFree && <SeatForm room={room} />}
    </div>
  );
}
