import type { ReactNode } from "react";
import { COPIES_ARE_KEPT } from "@/components/copies/copy-wording";
import { Setting } from "@/components/ui/setting";
import { ActionSwitch } from "./action-switch";
import { HttpCalls } from "./http-calls";
import { useOwnedRoom, useOwnerAction } from "./owned-room";

const SHUTTING = {
  title: "Make the room members-only?",
  consequence: `Whoever came by a link alone is cut off at once, as are names that have only a password. The room leaves the lobby, and webhooks that were made by its link are disabled. Seats go on working until you remove them. The open approval of whoever is cut off is withdrawn. ${COPIES_ARE_KEPT}`,
  verb: "Make it members-only",
};
const OPENING = {
  title: "Open the room again?",
  consequence:
    "Everyone who has ever had the room link or the watch link can use it again, former members too, and read all that was said meanwhile.",
  verb: "Open the room",
};

export function AccessSetting(): ReactNode {
  const { room } = useOwnedRoom().view;
  const change = useOwnerAction((api, roomRef, membersOnly: boolean) =>
    api.owner.setAccess.mutate({ ...roomRef, membersOnly }),
  );
  return (
    <Setting title="Access" about="The organization’s members always get in.">
      <ActionSwitch
        label="Members only"
        hint="The room link and the watch link then open nothing by themselves."
        checked={room.membersOnly ?? false}
        action={change}
        asksBefore={{ on: SHUTTING, off: OPENING }}
      />
      <HttpCalls
        calls={[
          { label: "Make it members-only", method: "POST", path: "/access", body: { members_only: true } },
          { label: "Open it again", method: "POST", path: "/access", body: { members_only: false } },
        ]}
      />
    </Setting>
  );
}
