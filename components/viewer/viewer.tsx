"use client";

import { useState, type ReactNode } from "react";
import { useWhenCommentIsWanted } from "@/components/comments/wanted-comment";
import type { Author } from "@/components/coordination/record-context";
import { RecordProvider } from "@/components/coordination/record-provider";
import { titleOf } from "@/components/room/room-title";
import { hasDocument } from "@/components/room/room-wording";
import { Conversation } from "@/components/screen/conversation";
import { visitorRoleIn, type Role } from "@/components/screen/role";
import { RoomScreen, useScreen } from "@/components/screen/room-screen";
import type { Shown } from "@/components/screen/screen-reducer";
import { cn } from "@/components/ui/cn";
import { Dialog } from "@/components/ui/dialog";
import type { Standing } from "@/server/room/room.types";
import { PaneSwitch } from "./pane-switch";
import { SeatOffer } from "./seat-offer";
import { ShareLinks } from "./share-links";
import { SidePanel } from "./side-panel";
import { TranscriptFoot } from "./transcript-foot";
import { ViewerHeader } from "./viewer-header";

interface ViewerProps {
  initial: Shown;
  standing: Standing;
  focusSeq?: number;
}

/** Who writes in the coordination record from this page. */
function authorOf(role: Role): Author | null {
  if (role.kind === "member") return { as: "member", name: role.name };
  return role.kind === "guest" ? { as: "guest" } : null;
}

function ViewerPanels({ mayManage, focusSeq }: { mayManage: boolean; focusSeq?: number }): ReactNode {
  const { role, room, commentCounts } = useScreen();
  const roomRef = { roomId: room.roomId };
  const [dialog, setDialog] = useState<"share" | "details" | null>(null);

  // A wide page has the document beside the talk, and a narrow one shows it in place of the talk.
  const [isBeside, setBeside] = useState(true);
  const [isInFront, setInFront] = useState(false);
  const withDocument = hasDocument(room);
  const readsDocument = withDocument && isBeside && isInFront;

  function showDocument(): void {
    setBeside(true);
    setInFront(true);
  }

  useWhenCommentIsWanted(showDocument);

  function showTalk(): void {
    setDialog(null);
    setInFront(false);
  }

  return (
    <RecordProvider roomRef={roomRef} room={room} author={authorOf(role)} onShowTranscript={showTalk}>
      <div className={cn("page-width flex min-h-96 grow basis-0 flex-col print:block", withDocument && "wide-page")}>
        <link rel="alternate" type="text/plain" title="For agents" href={`/${room.roomId}/agent`} />
        <ViewerHeader room={room} mayManage={mayManage} onOpen={setDialog} />
        {withDocument && (
          <PaneSwitch
            versions={room.documentVersion}
            readsDocument={readsDocument}
            onChange={(reads) => (reads ? showDocument() : showTalk())}
          />
        )}
        <div className="flex min-h-0 grow basis-0 gap-8 print:block">
          <div className={cn("flex min-w-0 grow basis-0 flex-col", readsDocument && "max-lg:hidden")}>
            <SeatOffer room={room} />
            <Conversation focusSeq={focusSeq}>
              <TranscriptFoot room={room} onInvite={() => setDialog("share")} onReadDocument={showDocument} />
            </Conversation>
          </div>
          <aside
            aria-label="Room details"
            className={cn(
              "relative min-w-0 shrink-0 [scrollbar-width:thin] overflow-y-auto pb-8 lg:border-s lg:ps-8 lg:pe-1 lg:pt-2",
              withDocument ? "w-full lg:w-[52%] lg:max-w-3xl" : "w-80 xl:w-96",
              commentCounts && "lg:w-[66%] lg:max-w-5xl",
              !readsDocument && "max-lg:hidden",
              "print:hidden",
            )}
          >
            <SidePanel
              room={room}
              document={withDocument ? { isShown: isBeside, onShownChange: setBeside } : undefined}
            />
          </aside>
        </div>
        <Dialog open={dialog === "share"} onClose={() => setDialog(null)} title="Share this room">
          <ShareLinks room={room} />
        </Dialog>
        <Dialog open={dialog === "details"} onClose={() => setDialog(null)} title={titleOf(room)} placement="drawer">
          <SidePanel room={room} />
        </Dialog>
      </div>
    </RecordProvider>
  );
}

/** The page at a room's own link or its watch link. */
export function Viewer({ initial, standing, focusSeq }: ViewerProps): ReactNode {
  return (
    <RoomScreen role={visitorRoleIn(initial.room, standing)} initial={initial}>
      <ViewerPanels mayManage={standing.mayManage} focusSeq={focusSeq} />
    </RoomScreen>
  );
}
