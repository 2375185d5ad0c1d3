import { PanelRight, Share2 } from "lucide-react";
import type { ReactNode } from "react";
import { ConnectButton } from "@/components/connect/connect-button";
import { directionOf } from "@/server/platform/markdown/direction";
import { titleOf } from "@/components/room/room-title";
import { StatusBadge } from "@/components/room/status-badge";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { ButtonLink } from "@/components/ui/link";
import type { RoomView } from "@/server/room/room.types";
import { ConnectionState } from "../screen/connection-state";

interface ViewerHeaderProps {
  room: RoomView;
  mayManage: boolean;
  onOpen: (dialog: "share" | "details") => void;
}

export function ViewerHeader({ room, mayManage, onOpen }: ViewerHeaderProps): ReactNode {
  const title = titleOf(room);
  return (
    <div className="shrink-0">
      <div className="flex flex-wrap items-center gap-x-6 gap-y-1 pt-3 pb-2.5 sm:flex-nowrap sm:pt-6 sm:pb-3">
        <h1
          dir={directionOf(title)}
          title={title}
          className="w-full min-w-0 truncate font-serif text-2xl/snug tracking-tight sm:text-[2rem]/snug"
        >
          {title}
        </h1>
        <div className="flex max-w-full shrink-0 grow flex-wrap items-center gap-x-2 gap-y-1.5 sm:gap-x-3 print:hidden">
          <StatusBadge room={room} />
          {room.watchOnly && <Badge className="bg-ink/8 max-sm:hidden">Watching</Badge>}
          {room.status === "open" && <ConnectionState />}
          <div className="ms-auto flex gap-2">
            {mayManage && (
              <ButtonLink href={`/${room.roomId}/manage`} variant="secondary" size="sm">
                Manage
              </ButtonLink>
            )}
            <ConnectButton room={room} />
            <Button variant="secondary" size="sm" onClick={() => onOpen("share")}>
              <Share2 aria-hidden /> Share
            </Button>
            <Button
              variant="secondary"
              size="icon"
              aria-label="Room details"
              onClick={() => onOpen("details")}
              className="lg:hidden"
            >
              <PanelRight aria-hidden />
            </Button>
          </div>
        </div>
      </div>
      <div className="double-rule" />
    </div>
  );
}
