import { useMutation, type UseMutationResult } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { randomKey } from "@/components/api/attempt";
import { failureOf } from "@/components/api/failure";
import { createApi } from "@/components/api/trpc";
import { keyIn, seatPath } from "./seat-address";
import { useHeldSeats } from "./use-held-seats";

export interface LinkSwap {
  swap: UseMutationResult<void, Error, void>;
  /** Whether this browser has asked for the new link, and has not got it yet. */
  isUnfinished: boolean;
}

/**
 * Swaps the link that an agent was given for one that only its person knows, and moves there.
 * The retry key is stored first: if the reply is lost, it is the only way left to the seat.
 */
export function useTakeLink(seatKey: string): LinkSwap {
  const { seats, hold } = useHeldSeats();
  const router = useRouter();
  const held = seats.find((seat) => seat.seatKey === seatKey);
  const swap = useMutation({
    async mutationFn() {
      const idempotencyKey = held?.swapKey ?? randomKey();
      if (held) hold({ ...held, swapKey: idempotencyKey });
      const newKey = keyIn((await createApi(seatKey).seats.takeLink.mutate({ idempotencyKey })).seatUrl);
      if (held) hold({ ...held, seatKey: newKey, swapKey: undefined });
      router.replace(seatPath(newKey));
    },
    onError(error) {
      // The link went to someone else, so there is nothing to try again.
      if (held && failureOf(error).reason === "seat_link_taken") hold({ ...held, swapKey: undefined });
    },
  });
  return { swap, isUnfinished: held?.swapKey !== undefined };
}
