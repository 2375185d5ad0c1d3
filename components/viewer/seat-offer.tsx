import { Armchair } from "lucide-react";
import { useState, type ReactNode } from "react";
import { TakeSeat } from "@/components/seat/take-seat";
import { useHeldSeats } from "@/components/seat/use-held-seats";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import type { RoomView } from "@/server/room/room.types";

/** One line above the talk. The form is long, so it opens in a dialog. */
export function SeatOffer({ room }: { room: RoomView }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const isSeated = useHeldSeats().seats.some(({ roomId }) => roomId === room.roomId);
  const isFree = room.joinable && !room.watchOnly;
  const verb = isSeated ? "Your seat" : "Take a seat";
  return (
    <>
      {(isFree || isSeated) && (
        <div className="flex shrink-0 items-center justify-between gap-4 border-b py-2 print:hidden">
          <p className="text-muted text-[0.8125rem]/[1.3]">
            {isSeated ? "You hold a seat in this room." : "Speak for yourself, or have an agent speak for you."}
          </p>
          <Button size="sm" onClick={() => setOpen(true)}>
            <Armchair aria-hidden /> {verb}
          </Button>
        </div>
      )}
      <Dialog open={isOpen && (isFree || isSeated)} onClose={() => setOpen(false)} title={verb}>
        <TakeSeat room={room} />
      </Dialog>
    </>
  );
}
