import { ArrowUpRight, Pause, Play } from "lucide-react";
import type { ReactNode } from "react";
import { FailureNotice } from "@/components/api/failure-notice";
import { dashboardPath } from "@/components/dashboard/sections";
import { directionOf } from "@/server/platform/markdown/direction";
import { titleOf } from "@/components/room/room-title";
import { StatusBadge } from "@/components/room/status-badge";
import { ConnectionState } from "@/components/screen/connection-state";
import { useScreen } from "@/components/screen/room-screen";
import { Button, buttonClass } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { useOwnedRoom, useOwnerAction } from "./owned-room";

export function OwnerHeader(): ReactNode {
  const { view, roomRef } = useOwnedRoom();
  const { room } = useScreen();
  const { roomId, status, paused } = view.room;
  const name = titleOf(view.room);
  const pause = useOwnerAction((api, roomRef, paused: boolean) => api.owner.setPaused.mutate({ ...roomRef, paused }));

  return (
    <div className="pt-3 sm:pt-6">
      <div className="flex items-baseline justify-between gap-4">
        <p className="eyebrow">Owner’s page</p>
        <Link
          href={
            roomRef.manageToken
              ? `/manage/${roomId}/${roomRef.manageToken}/claim`
              : dashboardPath(view.organizationId ?? "")
          }
          className="text-accent text-[0.8125rem]/6 font-medium underline underline-offset-4 print:hidden"
        >
          {roomRef.manageToken ? "Claim for my organization" : "All rooms"}
        </Link>
      </div>
      <div className="flex flex-wrap items-center gap-x-6 gap-y-1 pb-2.5 sm:flex-nowrap sm:pb-3">
        <h1
          dir={directionOf(name)}
          title={name}
          className="w-full min-w-0 truncate font-serif text-2xl/snug tracking-tight sm:text-[2rem]/snug"
        >
          {name}
        </h1>
        <div className="flex max-w-full shrink-0 grow flex-wrap items-center gap-x-3 gap-y-1.5 print:hidden">
          <StatusBadge room={room} />
          {status === "open" && <ConnectionState />}
          <div className="ms-auto flex gap-2">
            {status === "open" && (
              <Button variant={paused ? "primary" : "secondary"} size="sm" onClick={() => pause.mutate(!paused)}>
                {paused ? <Play aria-hidden /> : <Pause aria-hidden />} {paused ? "Resume" : "Pause"}
              </Button>
            )}
            {/* A new tab, so that leaving does not take the manage link away. */}
            <a href={`/${roomId}`} target="_blank" className={buttonClass({ variant: "secondary", size: "sm" })}>
              <span className="max-sm:sr-only">Enter the room</span> <ArrowUpRight aria-hidden />
            </a>
          </div>
        </div>
      </div>
      <FailureNotice error={pause.error} className="mb-3" />
      <div className="double-rule" />
    </div>
  );
}
