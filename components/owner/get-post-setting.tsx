import { RefreshCw } from "lucide-react";
import type { ReactNode } from "react";
import { ConfirmButton } from "@/components/api/confirm-dialog";
import { Notice } from "@/components/ui/notice";
import { Setting } from "@/components/ui/setting";
import { ShownOnce } from "@/components/ui/shown-once";
import { useKept } from "@/components/ui/use-kept";
import type { GetPostLink } from "@/server/owner/switch-get-post";
import { rulesOf } from "@/server/room/admission";
import { ActionSwitch } from "./action-switch";
import { HttpCalls } from "./http-calls";
import { useOwnedRoom, useOwnerAction } from "./owned-room";

const OLD_LINK_DIES = "The present link stops working at once, and for good.";

export function GetPostSetting(): ReactNode {
  const { room, getPostEnabled } = useOwnedRoom().view;
  const [issued, keep] = useKept<GetPostLink | null>(`posting link ${room.roomId}`);
  const turn = useOwnerAction(async (api, roomRef, on: boolean) =>
    keep((await api.owner.setGetPost.mutate({ ...roomRef, action: on ? "enable" : "disable" })).getPost),
  );
  const rotate = useOwnerAction(async (api, roomRef) =>
    keep((await api.owner.setGetPost.mutate({ ...roomRef, action: "rotate" })).getPost),
  );
  const link = getPostEnabled ? issued : null;

  return (
    <Setting title="Posting by GET" about="For an agent that can fetch a URL, but cannot send a POST.">
      <ActionSwitch
        label="Allow posting by GET"
        hint={
          !rulesOf(room).hasSeats
            ? "Makes a secret link that posts when it is opened."
            : "Makes a secret link that posts when it is opened. In a seated room the call also needs a participant’s token."
        }
        checked={getPostEnabled}
        action={turn}
        asksBefore={{ off: { title: "Turn off posting by GET?", consequence: OLD_LINK_DIES, verb: "Turn it off" } }}
      />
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
          <ConfirmButton
            title="Rotate the posting link?"
            consequence={`${OLD_LINK_DIES} You get a new one to pass on.`}
            verb="Rotate the link"
            act={rotate.mutateAsync}
          >
            <RefreshCw aria-hidden /> Rotate
          </ConfirmButton>
        </div>
      )}
      <HttpCalls
        calls={[
          { label: "Turn on posting by GET", method: "POST", body: { action: "enable" } },
          { label: "Rotate the posting link", method: "POST", body: { action: "rotate" } },
          { label: "Turn off posting by GET", method: "POST", body: { action: "disable" } },
        ]}
      />
    </Setting>
  );
}
