import { useState, type ReactNode } from "react";
import { onDemand } from "@/components/api/on-demand";
import { useRecord } from "@/components/coordination/record-context";
import { RecordTabLabel } from "@/components/coordination/record-tab-label";
import { Tabs } from "@/components/ui/tabs";
import type { RoomView } from "@/server/room/room.types";
import { RoomDetails } from "./room-details";

const RecordPanel = onDemand(async () => (await import("@/components/coordination/panel/record-panel")).RecordPanel);
const DocumentPanel = onDemand(async () => (await import("@/components/document/document-panel")).DocumentPanel);

const TABS = [
  { value: "document", label: "Document" },
  { value: "room", label: "Room" },
  { value: "coordination", label: <RecordTabLabel /> },
] as const;

interface SidePanelProps {
  room: RoomView;
  /** Adds a tab for the document. The page controls whether that tab is open. */
  document?: { isShown: boolean; onShownChange: (isShown: boolean) => void };
}

/** The tabs beside the talk. Until the reader picks one, the coordination record is preferred to the room's details. */
export function SidePanel({ room, document }: SidePanelProps): ReactNode {
  const { exists } = useRecord();
  const [chosen, choose] = useState<"room" | "coordination">();
  const tab = document?.isShown ? "document" : (chosen ?? (exists ? "coordination" : "room"));

  function show(wanted: (typeof TABS)[number]["value"]): void {
    document?.onShownChange(wanted === "document");
    if (wanted !== "document") choose(wanted);
  }

  return (
    <Tabs
      label="About the room"
      tabs={document ? TABS : TABS.slice(1)}
      value={tab}
      onChange={show}
      // A narrow page has a switch of its own for the document, and a drawer for the rest.
      className={document && "max-lg:*:first:hidden"}
      panelClassName="pt-5"
    >
      {tab === "document" && <DocumentPanel room={room} />}
      {tab === "room" && <RoomDetails room={room} />}
      {tab === "coordination" && <RecordPanel />}
    </Tabs>
  );
}
