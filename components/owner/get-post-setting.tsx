import { RefreshCw } from "lucide-react";
import { useState, type ReactNode } from "react";
import { ConfirmDialog, type Confirmation } from "@/components/api/confirm-dialog";
import { FailureNotice } from "@/components/api/failure-notice";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Setting } from "@/components/ui/setting";
import { ShownOnce } from "@/components/ui/shown-once";
import { Switch } from "@/components/ui/switch";
import { useKept } from "@/components/ui/use-kept";
import type { GetPostLink } from "@/server/owner/switch-get-post";
import { rulesOf } from "@/server/room/admission";
import { HttpCalls } from "./http-calls";
import { useOwnedRoom, useOwnerAction } from "./owned-room";

const OLD_LINK_DIES = "The present link stops working at once, and for good.";

export function GetPostSetting(): ReactNode {
  const { room, getPostEnabled } = useOwnedRoom().view;
  const [asking, ask] = useState<Confirmation | null>(null);
  const [issued, keep] = useKept<GetPostLink | null>(`posting link ${room.roomId}`);
  const change = useOwnerAction(async (api, roomRef, action: "enable" | "disable" | "rotate") =>
    keep((await api.owner.setGetPost.mutate({ ...roomRef, action })).getPost),
  );
  const link = getPostEnabled ? issued : null;
  const enabling = change.variables === "enable";

  function toggle(on: boolean): void {
    if (on) change.mutate("enable");
    else
      ask({
        title: "Turn off posting by GET?",
        consequence: OLD_LINK_DIES,
        verb: "Turn it off",
        act: () => change.mutateAsync("disable"),
      });
  }

  function rotate(): void {
    ask({
      title: "Rotate the posting link?",
      consequence: `${OLD_LINK_DIES} You get a new one to pass on.`,
      verb: "Rotate the link",
      act: () => change.mutateAsync("rotate"),
    });
  }

  return (
    <Setting title="Posting by GET" about="For an agent that can fetch a URL, but cannot send a POST.">
      <Switch
        label="Allow posting by GET"
        hint={
          !rulesOf(room).hasSeats
            ? "Makes a secret link that posts when it is opened."
            : "Makes a secret link that posts when it is opened. In a seated room the call also needs a participant’s token."
        }
        checked={getPostEnabled || (enabling && change.isPending)}
        onChange={(event) => toggle(event.target.checked)}
      />
      {enabling && <FailureNotice error={change.error} />}
      {link && (
        <>
          <ShownOnce label="Posting link" secret={link.url}>
            The agent adds <code>&amp;author=…&amp;name_password=…&amp;content=…&amp;request_id=…</code>, with a new
            request id for each message.{" "}
            {!rulesOf(room).hasSeats
              ? "It chooses the password, and sends the same one each time."
              : "The password is its participant’s token."}
          </ShownOnce>
          <Notice tone="caution">{link.warning}</Notice>
        </>
      )}
      {getPostEnabled && (
        <div className="flex items-center justify-between gap-4">
          <p className="text-muted text-xs">If the link is lost or has leaked, replace it.</p>
          <Button variant="secondary" size="sm" onClick={rotate}>
            <RefreshCw aria-hidden /> Rotate
          </Button>
        </div>
      )}
      <HttpCalls
        calls={[
          { label: "Turn on posting by GET", method: "POST", body: { action: "enable" } },
          { label: "Rotate the posting link", method: "POST", body: { action: "rotate" } },
          { label: "Turn off posting by GET", method: "POST", body: { action: "disable" } },
        ]}
      />
      <ConfirmDialog asking={asking} onClose={() => ask(null)} />
    </Setting>
  );
}
