import { RefreshCw } from "lucide-react";
import type { ReactNode } from "react";
import { ConfirmButton } from "@/components/api/confirm-dialog";
import { Notice } from "@/components/ui/notice";
import { Setting } from "@/components/ui/setting";
import { LinkFields } from "@/components/viewer/share-links";
import { AccessSetting } from "./access-setting";
import { ActionSwitch } from "./action-switch";
import { GetPostSetting } from "./get-post-setting";
import { HttpCalls } from "./http-calls";
import { InvitationsSetting } from "./invitations-setting";
import { useOwnedRoom, useOwnerAction } from "./owned-room";

function ReplaceWatchLink({ onReplaced }: { onReplaced?: () => void }): ReactNode {
  const { listed } = useOwnedRoom().view.room;
  const replace = useOwnerAction((api, roomRef) => api.owner.replaceWatchLink.mutate(roomRef));
  return (
    <ConfirmButton
      className="self-start"
      title="Replace the watch link?"
      consequence={`The present one stops working at once, and for good.${listed ? " The room is listed, so the lobby still leads to it." : ""}`}
      verb="Replace the link"
      act={() => replace.mutateAsync().then(onReplaced)}
    >
      <RefreshCw aria-hidden /> Replace the watch link
    </ConfirmButton>
  );
}

function LobbySetting(): ReactNode {
  const { room, lobbyGivesWatchLink, organizationId } = useOwnedRoom().view;
  const list = useOwnerAction((api, roomRef, listed: boolean) => api.owner.setListed.mutate({ ...roomRef, listed }));
  return (
    <Setting title="Lobby" about="Whoever can use this server sees the lobby.">
      <ActionSwitch
        label="List in the lobby"
        hint="Strangers can then read the room. Listing never lets them post."
        checked={room.listed}
        action={list}
      />
      {list.isSuccess && !room.listed && (
        <>
          <Notice tone="caution" title="Whoever saw the room in the lobby can still read it">
            {lobbyGivesWatchLink
              ? "They have its watch link. Replace that to shut them out."
              : `They may have its watch link or its own. To shut both, ${organizationId ? "" : "claim the room and "}make it members-only.`}
          </Notice>
          <ReplaceWatchLink onReplaced={lobbyGivesWatchLink ? list.reset : undefined} />
        </>
      )}
      <HttpCalls
        calls={[
          { label: "List the room", method: "POST", path: "/listing", body: { listed: true } },
          { label: "Unlist the room", method: "POST", path: "/listing", body: { listed: false } },
        ]}
      />
    </Setting>
  );
}

export function SharingTab(): ReactNode {
  const { room, links, linksRevoked, organizationId } = useOwnedRoom().view;
  if (linksRevoked) {
    return (
      <Setting title="Links" about="This room’s links were revoked for good when it was claimed.">
        <LinkFields room={room} links={links} />
      </Setting>
    );
  }
  return (
    <>
      {organizationId && <AccessSetting />}
      <InvitationsSetting />
      <Setting title="Links" about="Pass these on. None of them opens this page.">
        <LinkFields room={room} links={links} />
        <ReplaceWatchLink />
        <HttpCalls
          calls={[
            { label: "Read the links and settings", method: "GET" },
            { label: "Replace the watch link", method: "POST", path: "/watch-link" },
          ]}
        />
      </Setting>
      {!room.membersOnly && <LobbySetting />}
      <GetPostSetting />
    </>
  );
}
