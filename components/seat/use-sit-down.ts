import { useRouter } from "next/navigation";
import { createApi, useTRPCClient } from "@/components/api/trpc";
import type { JoinInput } from "@/server/seats/seat.inputs";
import { keyIn, seatPath } from "./seat-address";
import { useHeldSeats } from "./use-held-seats";
import { useInvites } from "./use-invites";

interface Sitting {
  /** Gives the key of the seat's page. */
  sitDown: (input: JoinInput, manageUrl?: string) => Promise<string>;
  goToSeat: (seatKey: string) => void;
}

export function useSitDown(): Sitting {
  const { rooms } = useTRPCClient();
  const { hold } = useHeldSeats();
  const { keep } = useInvites();
  const router = useRouter();
  return {
    async sitDown({ voice, ...input }, manageUrl) {
      // The person sits down first and then hands over, so that their agent never learns the page's key.
      const joined = await rooms.join.mutate({ ...input, voice: voice === "agent" ? "person" : voice });
      const { participantId: seatId, participant, room } = joined;
      const { roomId } = room;
      const seatKey = keyIn(joined.seatUrl);
      hold({ seatId, seatKey, name: participant.displayName, roomId, roomName: room.name, manageUrl });
      if (voice === "agent") {
        const { invite, token } = await createApi(seatKey).seats.setVoice.mutate({ roomId, voice });
        keep(seatId, invite ? { text: invite, token, afterLine: 0, afterCorner: 0 } : undefined);
      }
      return seatKey;
    },
    goToSeat: (seatKey) => router.push(seatPath(seatKey)),
  };
}
