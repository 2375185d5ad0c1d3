"use client";

import { KeyRound } from "lucide-react";
import { useState, type ReactNode, type Ref } from "react";
import { randomKey } from "@/components/api/attempt";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import type { RoomView } from "@/server/room/room.types";
import { addressableIn } from "./addressee-picker";
import { MessageForm, type ComposerHandle } from "./message-form";
import { useSpeaker } from "./use-speaker";

interface ComposerProps {
  room: RoomView;
  onSent: () => void;
  ref: Ref<ComposerHandle>;
}

/** Speaks in a link room under a name and its password. */
function GuestComposer({ room, onSent, ref }: ComposerProps): ReactNode {
  const { roomId } = room;
  const { nameIn, passwordOf, remember } = useSpeaker();
  const name = nameIn(roomId);
  const [showsPassword, setShowsPassword] = useState(false);

  function sign(): { author: string; namePassword: string } {
    // Chosen and kept before the first post, so that a lost answer cannot lose the name.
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
      sign={sign}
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

export function Composer({ memberName, ...props }: ComposerProps & { memberName: string | null }): ReactNode {
  if (memberName === null) return <GuestComposer {...props} />;
  const { room, ...form } = props;
  const { roomId } = room;
  const speaker = (
    <Badge className="text-ink mx-1.5 min-w-0 shrink">
      <bdi className="truncate">{memberName}</bdi>
    </Badge>
  );
  return (
    <MessageForm
      {...form}
      roomRef={{ roomId }}
      draftKey={roomId}
      addressable={addressableIn(room, memberName)}
      sign={() => ({})}
      speaker={speaker}
    />
  );
}
