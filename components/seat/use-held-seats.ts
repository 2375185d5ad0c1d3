import useLocalStorageState from "use-local-storage-state";

export interface HeldSeat {
  seatId: string;
  seatKey: string;
  name: string;
  roomId: string;
  roomName: string;
  /** The room's manage link, if the room was created in this browser. */
  manageUrl?: string;
  /** The retry key of a swap of `seatKey` whose reply has not come. */
  swapKey?: string;
}

interface HeldSeats {
  /** Newest first. */
  seats: HeldSeat[];
  hold: (seat: HeldSeat) => void;
  forget: (seatId: string) => void;
}

/** The seats whose pages this browser has opened. For a guest, nothing else remembers them. */
export function useHeldSeats(): HeldSeats {
  const [stored, setSeats] = useLocalStorageState<HeldSeat[] | undefined>("parlour:seats");
  return {
    seats: stored ?? [],
    hold: (seat) =>
      setSeats((seats = []) => [
        { ...seats.find(({ seatId }) => seatId === seat.seatId), ...seat },
        ...seats.filter(({ seatId }) => seatId !== seat.seatId),
      ]),
    forget: (forgotten) => setSeats((seats = []) => seats.filter(({ seatId }) => seatId !== forgotten)),
  };
}
