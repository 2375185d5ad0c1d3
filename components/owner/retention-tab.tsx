import type { ReactNode } from "react";
import { COPIES_ARE_KEPT } from "@/components/copies/copy-wording";
import { Setting } from "@/components/ui/setting";
import { LocalTime, RelativeTime } from "@/components/ui/time";
import { formatDuration } from "@/components/ui/time-format";
import { rulesOf } from "@/server/room/admission";
import { ActionSwitch } from "./action-switch";
import { ExtensionForm } from "./extension-form";
import { HttpCalls } from "./http-calls";
import { useOwnedRoom, useOwnerAction } from "./owned-room";
import { RetentionHistory } from "./retention-history";
import { WindowForm } from "./window-form";

function ExpirySwitch({ enabled, span }: { enabled: boolean; span: string }): ReactNode {
  const change = useOwnerAction((api, roomRef, enabled: boolean) =>
    api.owner.setExpiry.mutate({ ...roomRef, enabled }),
  );
  const enabling = {
    title: "Let this room expire?",
    consequence: `Once it has been quiet for ${span}, counted from now, it is erased with everything said in it. Until then you can turn expiry off again. ${COPIES_ARE_KEPT}`,
    verb: "Turn on expiry",
  };
  return (
    <>
      <ActionSwitch
        label="Let the room expire"
        hint="A seated room is kept until you delete it, unless you turn this on."
        checked={enabled}
        action={change}
        asksBefore={{ on: enabling }}
      />
      <HttpCalls
        calls={[
          { label: "Turn on expiry", method: "POST", path: "/expiry", body: { enabled: true } },
          { label: "Turn off expiry", method: "POST", path: "/expiry", body: { enabled: false } },
        ]}
      />
    </>
  );
}

export function RetentionTab(): ReactNode {
  const { room, retention, organizationId } = useOwnedRoom().view;
  const { enabled, expiresAt } = retention;
  const span = formatDuration(retention.windowMs);
  return (
    <>
      <Setting
        title="Expiry"
        about={`A room that expires is erased ${span} after its last message, version or approval, unless you extend it.`}
      >
        <div>
          <p className="font-serif text-3xl tracking-tight">
            {enabled ? (
              <>
                Expires <RelativeTime value={expiresAt} />
              </>
            ) : (
              "Does not expire"
            )}
          </p>
          {enabled && <LocalTime value={expiresAt} className="text-muted text-sm" />}
        </div>
        {organizationId && <WindowForm />}
        {!organizationId && !rulesOf(room).alwaysExpires && <ExpirySwitch enabled={enabled} span={span} />}
      </Setting>
      {enabled && (
        <Setting
          title="Extension"
          about={`Keep the room longer without posting: up to ${span} from now, as often as you like.`}
        >
          <ExtensionForm />
        </Setting>
      )}
      <Setting
        title="History"
        about="Each change to retention, newest first. Whoever can read the room can read these too."
      >
        <RetentionHistory />
      </Setting>
    </>
  );
}
