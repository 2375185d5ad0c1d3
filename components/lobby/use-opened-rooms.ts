import useLocalStorageState from "use-local-storage-state";
import type { CreatedRoom } from "@/server/room/room.types";

export interface KeptRoom {
  roomId: string;
  title: string;
  manageUrl: string;
}

interface OpenedRooms {
  /** Newest first. */
  rooms: KeptRoom[];
  keep: (room: CreatedRoom) => void;
  forget: (roomId: string) => void;
}

/** The rooms that this browser made. The server gives a manage link only once. */
export function useOpenedRooms(): OpenedRooms {
  const [stored, setRooms] = useLocalStorageState<KeptRoom[] | undefined>("parlour:rooms");
  const without = (roomId: string, rooms: KeptRoom[] = []): KeptRoom[] =>
    rooms.filter((room) => room.roomId !== roomId);
  return {
    rooms: stored ?? [],
    keep(room) {
      const { roomId, manageUrl } = room;
      setRooms((rooms) => [{ roomId, title: room.name, manageUrl }, ...without(roomId, rooms)]);
    },
    forget: (roomId) => setRooms((rooms) => without(roomId, rooms)),
  };
}
