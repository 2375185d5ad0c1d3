import type { ReactNode } from "react";
import { DocumentPanel } from "@/components/document/document-panel";
import { useScreen } from "@/components/screen/room-screen";

export function DocumentTab(): ReactNode {
  return (
    <div className="mx-auto w-full max-w-3xl pt-6 pb-12">
      <DocumentPanel room={useScreen().room} />
    </div>
  );
}
