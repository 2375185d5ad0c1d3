import { useCallback, useRef, type ReactNode } from "react";
import { addressableIn } from "@/components/composer/addressee-picker";
import { MessageForm, type ComposerHandle } from "@/components/composer/message-form";
import { UnsentDraft } from "@/components/composer/unsent-draft";
import { RoomTranscript } from "@/components/transcript/room-transcript";
import type { Scroller } from "@/components/transcript/scroller";
import { Badge } from "@/components/ui/badge";
import { useHydrated } from "@/components/ui/use-hydrated";
import { RoomDetails } from "@/components/viewer/room-details";
import { TranscriptFoot } from "@/components/viewer/transcript-foot";
import { OWNER_NAME } from "@/server/platform/names";
import type { MessageView } from "@/server/room/log/message.types";
import { HttpCalls } from "./http-calls";
import { useOwnedRoom } from "./owned-room";
import { showTab } from "./show-tab";

export function TranscriptTab(): ReactNode {
  const { roomRef, live } = useOwnedRoom();
  const { room, lines, dispatch } = live;
  // Only the browser renders the lines: the server's time belongs to the agents' calls.
  const hydrated = useHydrated();
  const scroller = useRef<Scroller>(null);
  const composer = useRef<ComposerHandle>(null);
  const replyTo = useCallback((line: MessageView) => composer.current?.replyTo(line), []);
  const open = room.status === "open";
  const draftKey = `${room.roomId}:owner`;

  return (
    <div className="flex min-h-96 grow basis-0 gap-10 print:block">
      <div className="flex min-w-0 grow flex-col">
        <RoomTranscript
          roomRef={roomRef}
          room={room}
          lines={hydrated ? lines : []}
          dispatch={dispatch}
          scroller={scroller}
          keepsAddress
          onReply={open ? replyTo : undefined}
        >
          <TranscriptFoot room={room} onInvite={() => showTab("sharing")} onReadDocument={() => showTab("document")} />
        </RoomTranscript>
        {open ? (
          <>
            <MessageForm
              ref={composer}
              roomRef={roomRef}
              draftKey={draftKey}
              addressable={addressableIn(room, OWNER_NAME)}
              sign={() => ({ asOwner: true })}
              speaker={<Badge className="bg-accent text-on-accent mx-1.5">As the owner</Badge>}
              onSent={() => scroller.current?.scrollToEnd()}
            />
            <div className="-mt-2 pb-2 sm:-mt-3.5">
              <HttpCalls
                calls={[
                  { label: "Speak as the owner", method: "POST", path: "/messages", body: { content: "YOUR_MESSAGE" } },
                ]}
              />
            </div>
          </>
        ) : (
          <UnsentDraft draftKey={draftKey} />
        )}
      </div>
      <aside
        aria-label="Room details"
        className="hidden w-80 shrink-0 [scrollbar-width:thin] overflow-y-auto border-s ps-8 pe-1 pt-6 lg:block"
      >
        <RoomDetails room={room} />
      </aside>
    </div>
  );
}
