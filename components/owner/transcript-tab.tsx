import type { ReactNode } from "react";
import { Conversation } from "@/components/screen/conversation";
import { useScreen } from "@/components/screen/room-screen";
import { RoomDetails } from "@/components/viewer/room-details";
import { TranscriptFoot } from "@/components/viewer/transcript-foot";
import { HttpCalls } from "./http-calls";
import { showTab } from "./show-tab";

export function TranscriptTab(): ReactNode {
  const { room } = useScreen();
  return (
    <div className="flex min-h-96 grow basis-0 gap-10 print:block">
      <div className="flex min-w-0 grow flex-col">
        <Conversation>
          <TranscriptFoot room={room} onInvite={() => showTab("sharing")} onReadDocument={() => showTab("document")} />
        </Conversation>
        {room.status === "open" && (
          <div className="-mt-2 pb-2 sm:-mt-3.5">
            <HttpCalls
              calls={[
                { label: "Speak as the owner", method: "POST", path: "/messages", body: { content: "YOUR_MESSAGE" } },
              ]}
            />
          </div>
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
