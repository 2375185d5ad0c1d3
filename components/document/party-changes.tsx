import type { ReactNode } from "react";
import { PartyName } from "@/components/room/party-name";
import type { Party } from "@/server/room/log/line-events";
import type { RoomView } from "@/server/room/room.types";
import { useVersions } from "./use-document";

const onlyIn = (parties: Party[], others: Party[]): Party[] =>
  parties.filter(({ id }) => !others.some((other) => other.id === id));

/** The parties that one version has and the other lacks. They are read afresh, since a join can add to the newest. */
export function PartyChanges({ room, from, to }: { room: RoomView; from: number; to: number }): ReactNode {
  const { data: versions } = useVersions(room);
  const [before, after] = [from, to].map((wanted) => versions?.find(({ version }) => version === wanted)?.parties);
  if (!before || !after) return null;
  const [dropped, added] = [onlyIn(before, after), onlyIn(after, before)];
  if (dropped.length + added.length === 0) return null;
  return (
    <ul aria-label="Changes to the parties" className="mb-3 overflow-clip text-sm wrap-anywhere">
      {dropped.map((party) => (
        <li key={party.id} className="text-danger">
          Party dropped: <PartyName party={party} room={room} />
        </li>
      ))}
      {added.map((party) => (
        <li key={party.id} className="text-good">
          Party added: <PartyName party={party} room={room} />
        </li>
      ))}
    </ul>
  );
}
