import type { ReactNode } from "react";
import { DocumentPanel } from "@/components/document/document-panel";
import { useScreen } from "@/components/screen/room-screen";
import { cn } from "@/components/ui/cn";

export function DocumentTab(): ReactNode {
  const { room, commentCounts } = useScreen();
  return (
    <div className={cn("mx-auto w-full pt-6 pb-12", commentCounts ? "max-w-5xl" : "max-w-3xl")}>
      <DocumentPanel room={room} />
    </div>
  );
}
