"use client";

import { KeyRound } from "lucide-react";
import dynamic from "next/dynamic";
import { useState, type ReactNode, type Ref } from "react";
import { randomKey } from "@/components/api/attempt";
import type { Role } from "@/components/screen/role";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { OWNER_NAME } from "@/server/platform/names";
import type { RoomRef } from "@/server/room/access/access";
import type { ParticipantView, RoomView } from "@/server/room/room.types";
import { addressableIn } from "./addressee-picker";
import type { ComposerHandle } from "./message-form";
import { UnsentDraft } from "./unsent-draft";
import { useSpeaker } from "./use-speaker";

// Most who watch a room cannot write in it. Where they can, the server renders the form and sends its code with the page.
const MessageForm = dynamic(() => import("./message-form").then((module) => module.MessageForm));

interface ComposerProps {
  role: Role;
  room: RoomView;
  roomRef: RoomRef;
  /** The seat to speak for, on a page that shows one. */
  seat?: ParticipantView;
  onSent: () => void;
  ref: Ref<ComposerHandle>;
}

/** Speaks in a link room under a name and its password. */
function GuestComposer({ room, onSent, ref }: ComposerProps): ReactNode {
  const { roomId } = room;
  const { nameIn, passwordOf, remember } = useSpeaker();
  const name = nameIn(roomId);
  const [showsPassword, setShowsPassword] = useState(false);

  function postAs(): { author: string; namePassword: string } {
    // The password is stored before the first post, so that a lost reply cannot lose the name.
    const namePassword = passwordOf(roomId, name) || randomKey();
    remember(roomId, name, namePassword);
    return { author: name.trim(), namePassword };
  }

  return (
    <MessageForm
      ref={ref}
      roomRef={{ roomId }}
      draftKey={roomId}
      addressable={addressableIn(room, name.trim())}
      postAs={postAs}
      onSent={() => {
        setShowsPassword(false);
        onSent();
      }}
      onFailure={({ reason }) => {
        if (reason === "wrong_name_password") setShowsPassword(true);
      }}
      speaker={
        <>
          <Input
            required
            aria-label="Your name"
            placeholder="Name"
            autoComplete="nickname"
            value={name}
            onChange={(event) => remember(roomId, event.target.value)}
            className="border-rule h-8 max-w-44 px-2.5"
          />
          <Button
            variant="ghost"
            size="icon"
            aria-label="Show the name’s password"
            title="Name password"
            aria-expanded={showsPassword}
            onClick={() => setShowsPassword(!showsPassword)}
            className="aria-expanded:bg-ink/10"
          >
            <KeyRound aria-hidden />
          </Button>
        </>
      }
    >
      {showsPassword && (
        <Field
          label="Name password"
          hint="It keeps your name yours in this room. This browser makes one with your first message and remembers it; enter it elsewhere to use the name there."
          className="border-t px-4 py-3"
        >
          {(control) => (
            <Input
              {...control}
              autoComplete="off"
              spellCheck={false}
              value={passwordOf(roomId, name) ?? ""}
              onChange={(event) => remember(roomId, name, event.target.value)}
              className="h-8 font-mono"
            />
          )}
        </Field>
      )}
    </MessageForm>
  );
}

export function mayWrite(role: Role, room: RoomView, seat?: ParticipantView): boolean {
  if (room.status !== "open") return false;
  if (role.kind === "owner") return true;
  if (room.paused) return false;
  return seat ? seat.active && seat.voice === "person" : role.kind === "guest" || role.kind === "member";
}

/** The message form for a role, or what is left of its draft while it may not write. */
export function Composer(props: ComposerProps): ReactNode {
  const { role, room, seat, ...rest } = props;
  const draftKey = seat?.participantId ?? (role.kind === "owner" ? `${room.roomId}:owner` : room.roomId);
  const form = { ...rest, draftKey };
  if (!mayWrite(role, room, seat)) return <UnsentDraft draftKey={draftKey} />;
  if (seat) return <MessageForm {...form} plain addressable={addressableIn(room, seat.displayName)} />;
  if (role.kind === "owner") {
    const badge = <Badge className="bg-accent text-on-accent mx-1.5">As the owner</Badge>;
    const addressable = addressableIn(room, OWNER_NAME);
    return <MessageForm {...form} addressable={addressable} postAs={() => ({ asOwner: true })} speaker={badge} />;
  }
  if (role.kind !== "member") return <GuestComposer {...props} />;
  const badge = (
    <Badge className="text-ink mx-1.5 min-w-0 shrink">
      <bdi className="truncate">{role.name}</bdi>
    </Badge>
  );
  return <MessageForm {...form} addressable={addressableIn(room, role.name)} speaker={badge} />;
}
