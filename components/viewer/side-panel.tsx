import { useState, type ReactNode } from "react";
import { RecordPanel } from "@/components/coordination/panel/record-panel";
import { useRecord } from "@/components/coordination/record-context";
import { RecordTabLabel } from "@/components/coordination/record-tab-label";
import { Tabs } from "@/components/ui/tabs";
import type { RoomView } from "@/server/room/room.types";
import { RoomDetails } from "./room-details";

const TABS = [
  { value: "room", label: "Room" },
  { value: "coordination", label: <RecordTabLabel /> },
] as const;

/** Opens on the coordination record once the room has one, until the reader chooses. */
export function SidePanel({ room }: { room: RoomView }): ReactNode {
  const { exists } = useRecord();
  const [chosen, choose] = useState<(typeof TABS)[number]["value"]>();
  const tab = chosen ?? (exists ? "coordination" : "room");
  return (
    <Tabs label="About the room" tabs={TABS} value={tab} onChange={choose} panelClassName="pt-5">
      {tab === "room" ? <RoomDetails room={room} /> : <RecordPanel />}
    </Tabs>
  );
}
