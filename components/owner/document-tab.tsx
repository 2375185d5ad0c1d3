import type { ReactNode } from "react";
import { DocumentPanel } from "@/components/document/document-panel";
import { useOwnedRoom } from "./owned-room";

export function DocumentTab(): ReactNode {
  return (
    <div className="mx-auto w-full max-w-3xl pt-6 pb-12">
      <DocumentPanel room={useOwnedRoom().live.room} />
    </div>
  );
}
