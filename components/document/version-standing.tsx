import type { ReactNode } from "react";
import { PdfDownload } from "@/components/pdf/pdf-download";
import { cn } from "@/components/ui/cn";
import type { DocumentView } from "@/server/documents/document.types";
import type { RoomView } from "@/server/room/room.types";
import { Approvals } from "./approvals";

const ALL_SEATS_UNMET = "It cannot be agreed yet: every seat has to be taken, and each holder has to be a party.";

function describe(shown: DocumentView, isOpen: boolean): string {
  const { version, agreed, agreedVersion, currentVersion, parties } = shown;
  if (agreed) {
    if (agreedVersion && agreedVersion > version) return `Version ${agreedVersion} was agreed later, and replaces it.`;
    if (currentVersion > version) return `It stands. Version ${currentVersion} is an amendment that is not agreed.`;
    return "Every party approved these exact words.";
  }
  if (agreedVersion && agreedVersion < version)
    return `It is an amendment. Version ${agreedVersion} is agreed, and stands.`;
  if (currentVersion > version) return `It is an earlier draft. The newest is version ${currentVersion}.`;
  if (!isOpen) return "The room closed before it was agreed.";
  return `It is a draft until every party has approved it${parties.length < 2 ? ", and it takes at least two" : ""}.`;
}

interface VersionStandingProps {
  room: RoomView;
  shown: DocumentView;
  onShow: (version: number) => void;
}

/** Whether these words bind anyone, and who has approved them. It heads the printed page too. */
export function VersionStanding({ room, shown, onShow }: VersionStandingProps): ReactNode {
  const { version } = shown;
  // The last approval may close the room a moment before the version is read again. It has not closed unagreed.
  const isOpen = room.status === "open" || room.agreedVersion === version;
  const other = [shown.agreedVersion, shown.currentVersion].find((each) => each && each !== version);
  return (
    <div
      className={cn("rounded-lg border px-4 py-3", shown.agreed ? "border-good/45" : "border-edge/70 border-dashed")}
    >
      <p role="status" className="text-muted text-sm">
        <strong className={cn("font-semibold", shown.agreed ? "text-good" : "text-caution")}>
          Version {shown.version} is {shown.agreed ? "agreed" : "not agreed"}.
        </strong>{" "}
        {describe(shown, isOpen)} {isOpen && shown.unmet?.includes("all_seats") && `${ALL_SEATS_UNMET} `}
        {other && (
          <button type="button" onClick={() => onShow(other)} className="link print:hidden">
            Read version {other}
          </button>
        )}
      </p>
      {shown.agreed && (
        <div className="mt-2.5 print:hidden">
          <PdfDownload key={version} ask={({ pdf }) => pdf.get.query({ roomId: room.roomId, version })} />
        </div>
      )}
      {/* On paper, the certificate names the parties of an agreed version. */}
      <div className={cn("mt-2.5 border-t pt-2.5", shown.agreed && "print:hidden")}>
        <Approvals version={shown.version} parties={shown.parties} room={room} />
      </div>
    </div>
  );
}
