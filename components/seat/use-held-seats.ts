import useLocalStorageState from "use-local-storage-state";

export interface HeldSeat {
  seatId: string;
  seatKey: string;
  name: string;
  roomId: string;
  roomName: string;
  /** For a room that was opened in this browser. */
  manageUrl?: string;
  /** For the person's own agent, until that has arrived. */
  invite?: string | null;
  /** Whether the seat was put in an account's dashboard from here. */
  isKept?: boolean;
}

export const keyIn = (seatUrl: string): string => seatUrl.slice(seatUrl.lastIndexOf("/") + 1);
export const seatPath = (seatKey: string): string => `/seat/${seatKey}`;

interface HeldSeats {
  /** Newest first. */
  seats: HeldSeat[];
  hold: (seat: HeldSeat) => void;
  amend: (seatId: string, change: Partial<HeldSeat>) => void;
  forget: (seatKey: string) => void;
}

/** The seats whose pages this browser has opened. For a guest, nothing else remembers them. */
export function useHeldSeats(): HeldSeats {
  const [stored, setSeats] = useLocalStorageState<HeldSeat[] | undefined>("parlour:seats");
  const amended = (seats: HeldSeat[], seatId: string, change: Partial<HeldSeat>): HeldSeat[] =>
    seats.map((seat) => (seat.seatId === seatId ? { ...seat, ...change } : seat));
  return {
    seats: stored ?? [],
    hold: (seat) =>
      setSeats((seats = []) =>
        seats.some(({ seatId }) => seatId === seat.seatId) ? amended(seats, seat.seatId, seat) : [seat, ...seats],
      ),
    amend: (seatId, change) => setSeats((seats = []) => amended(seats, seatId, change)),
    forget: (key) => setSeats((seats = []) => seats.filter(({ seatKey }) => seatKey !== key)),
  };
}
