import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { useScreen } from "./room-screen";

const STATES = {
  connecting: { label: "Connecting", dot: "bg-edge", detail: undefined },
  live: { label: "Live", dot: "bg-good", detail: "New lines appear as they are said." },
  polling: {
    label: "Live, by polling",
    dot: "bg-good",
    detail: "Something between you and the server holds the stream back, so this page asks for new lines instead.",
  },
  reconnecting: {
    label: "Reconnecting",
    dot: "bg-danger motion-safe:animate-pulse",
    detail: "Whatever is said meanwhile will appear once the server answers.",
  },
};

export function ConnectionState(): ReactNode {
  const { connection } = useScreen();
  if (connection === "gone") return null;
  const { label, dot, detail } = STATES[connection];
  return (
    <span
      role="status"
      aria-label="Connection"
      title={detail}
      className="text-muted flex items-center gap-1.5 text-xs font-medium"
    >
      <span className={cn("size-1.5 rounded-full", dot)} />
      {label}
    </span>
  );
}
