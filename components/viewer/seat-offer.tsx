import { Armchair } from "lucide-react";
import { useState, type ReactNode } from "react";
import { onDemand } from "@/components/api/on-demand";
import { useHeldSeats } from "@/components/seat/use-held-seats";
import { WaysBack } from "@/components/seat/ways-back";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { useHydrated } from "@/components/ui/use-hydrated";
import { rulesOf } from "@/server/room/admission";
import type { RoomView } from "@/server/room/room.types";

const TakeSeat = onDemand(async () => (await import("@/components/seat/take-seat")).TakeSeat);

const WORDS = {
  held: { line: "You hold a seat in this room.", verb: "Your seat" },
  free: { line: "Speak for yourself, or have an agent speak for you.", verb: "Take a seat" },
  taken: { line: "The seats are taken, and this browser holds none.", verb: "Is one yours?" },
};

function useOffer(room: RoomView): keyof typeof WORDS | null {
  // Only the browser knows which seats it holds, so the server's HTML does not say that it holds none.
  const hydrated = useHydrated();
  const { seats } = useHeldSeats();
  if (seats.some(({ roomId }) => roomId === room.roomId)) return "held";
  if (room.watchOnly) return null;
  if (room.joinable) return "free";
  return hydrated && rulesOf(room).hasSeats && room.status === "open" ? "taken" : null;
}

/** A line above the talk that offers a seat. Its form is long, so it opens in a dialog. */
export function SeatOffer({ room }: { room: RoomView }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const offer = useOffer(room);
  if (!offer) return null;
  const { line, verb } = WORDS[offer];
  const isTaken = offer === "taken";
  return (
    <>
      <div className="flex shrink-0 items-center justify-between gap-4 border-b py-2 print:hidden">
        <p className="text-muted text-[0.8125rem]/[1.3]">{line}</p>
        <Button size="sm" variant={isTaken ? "secondary" : "primary"} onClick={() => setOpen(true)}>
          <Armchair aria-hidden /> {verb}
        </Button>
      </div>
      <Dialog
        open={isOpen}
        onClose={() => setOpen(false)}
        title={isTaken ? "The seats are taken" : verb}
        description={isTaken ? "An invitation does not open a seat again. If you took one, go back to it:" : undefined}
      >
        {isTaken ? <WaysBack /> : <TakeSeat room={room} />}
      </Dialog>
    </>
  );
}
