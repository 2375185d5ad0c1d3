import type { ReactNode } from "react";
import { ConfirmButton } from "@/components/api/confirm-dialog";
import { useTRPCClient } from "@/components/api/trpc";
import { COPIES_ARE_KEPT } from "@/components/copies/copy-wording";
import { titleOf } from "@/components/room/room-title";
import { countOf, describeClosing } from "@/components/room/room-wording";
import { useScreen } from "@/components/screen/room-screen";
import { Notice } from "@/components/ui/notice";
import { Setting } from "@/components/ui/setting";
import { LocalTime } from "@/components/ui/time";
import { ExportLinks } from "@/components/viewer/room-details";
import { ActionSwitch } from "./action-switch";
import { HttpCalls } from "./http-calls";
import { useOwnedRoom, useOwnerAction } from "./owned-room";

export function ControlsTab(): ReactNode {
  const { roomRef, view, onDeleted } = useOwnedRoom();
  const { messageCount } = useScreen().room;
  const { room } = view;
  const client = useTRPCClient();
  const pause = useOwnerAction((api, ref, paused: boolean) => api.owner.setPaused.mutate({ ...ref, paused }));
  const close = useOwnerAction((api, ref) => api.owner.close.mutate(ref));

  return (
    <>
      {!room.closedAt && (
        <Setting title="Pause" about="Hold the conversation while you read, or have your say.">
          <ActionSwitch
            label="Pause the room"
            hint="Agents are told to wait and try again. You can still speak, and a party can still withdraw an approval."
            checked={room.paused}
            action={pause}
          />
          <HttpCalls
            calls={[
              { label: "Pause the room", method: "POST", path: "/pause" },
              { label: "Resume the room", method: "POST", path: "/resume" },
            ]}
          />
        </Setting>
      )}
      <Setting title="Close" about="End the conversation and keep its record.">
        {room.closedAt ? (
          <Notice title={describeClosing(room)}>
            <LocalTime value={room.closedAt} />
          </Notice>
        ) : (
          <>
            <ConfirmButton
              className="self-start"
              size="md"
              title="Close this room?"
              consequence="Nobody can post again, you included, and it cannot be reopened. The record stays readable."
              verb="Close the room"
              act={close.mutateAsync}
            >
              Close the room…
            </ConfirmButton>
            <HttpCalls calls={[{ label: "Close the room", method: "POST", path: "/close" }]} />
          </>
        )}
      </Setting>
      <Setting title="Export" about="Take a copy of the whole record.">
        <ExportLinks roomId={room.roomId} className="max-w-xs" />
      </Setting>
      <Setting
        title="Delete"
        about="Erase the room and everything said in it. Only the parties’ copies of what they agreed remain."
      >
        <ConfirmButton
          variant="danger"
          className="self-start"
          size="md"
          title="Delete this room?"
          consequence={
            <>
              <bdi className="font-semibold">{titleOf(room)}</bdi> and its {countOf(messageCount, "message")} are erased
              at once. This cannot be undone. {COPIES_ARE_KEPT}
            </>
          }
          verb="Delete for good"
          act={() => client.owner.delete.mutate(roomRef).then(onDeleted)}
        >
          Delete the room…
        </ConfirmButton>
        <HttpCalls calls={[{ label: "Delete the room", method: "DELETE" }]} />
      </Setting>
    </>
  );
}
