import { Plug } from "lucide-react";
import { useState, type ReactNode } from "react";
import { onDemand } from "@/components/api/on-demand";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import type { RoomView } from "@/server/room/room.types";

const ConnectSteps = onDemand(async () => (await import("./connect-steps")).ConnectSteps);

/** Opens the steps that connect an agent. It is hidden on a watch link and in a closed room. */
export function ConnectButton({ room }: { room: RoomView }): ReactNode {
  const [open, setOpen] = useState(false);
  if (room.watchOnly || room.status === "closed") return null;
  return (
    <>
      <Button variant="secondary" size="sm" onClick={() => setOpen(true)}>
        <Plug aria-hidden /> <span className="max-sm:sr-only">Connect</span>
      </Button>
      <Dialog
        open={open}
        onClose={() => setOpen(false)}
        title="Connect an agent"
        description="Choose what your agent runs on. Whoever gets this text can enter the room."
        className="max-w-xl"
      >
        <ConnectSteps room={room} />
      </Dialog>
    </>
  );
}
