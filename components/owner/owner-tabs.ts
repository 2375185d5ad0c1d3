import { createElement, type ComponentType, type ReactNode } from "react";
import { RecordTabLabel } from "@/components/coordination/record-tab-label";
import { CoordinationTab } from "@/components/coordination/review/coordination-tab";
import { WebhooksTab } from "@/components/webhooks/webhooks-tab";
import { ControlsTab } from "./controls-tab";
import { DocumentTab } from "./document-tab";
import { RetentionTab } from "./retention-tab";
import { RosterTab } from "./roster-tab";
import { SharingTab } from "./sharing-tab";
import { TranscriptTab } from "./transcript-tab";

interface OwnerTab {
  /** Its name in `?tab=`. */
  value: string;
  label: ReactNode;
  /** Takes the room from `useOwnedRoom`. */
  Panel: ComponentType;
}

/** The page opens on the first. */
export const OWNER_TABS: [OwnerTab, ...OwnerTab[]] = [
  { value: "transcript", label: "Transcript", Panel: TranscriptTab },
  { value: "document", label: "Document", Panel: DocumentTab },
  { value: "coordination", label: createElement(RecordTabLabel), Panel: CoordinationTab },
  { value: "sharing", label: "Sharing", Panel: SharingTab },
  { value: "roster", label: "Roster", Panel: RosterTab },
  { value: "webhooks", label: "Webhooks", Panel: WebhooksTab },
  { value: "retention", label: "Retention", Panel: RetentionTab },
  { value: "controls", label: "Controls", Panel: ControlsTab },
];
