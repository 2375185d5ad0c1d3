import type { ReactNode } from "react";
import { Names } from "@/components/room/names";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { SeatPage } from "@/server/seats/seat.types";
import { ownPartyOf } from "./seat-state";

/** Says when the newest version waits for someone who is gone or leaves this seat out, and leads to the editor. */
export function PartyTrouble({ page, onChoose }: { page: SeatPage; onChoose: () => void }): ReactNode {
  const { document: newest, possibleParties } = page;
  if (!newest || newest.agreed) return null;
  const { version, parties } = newest;
  const awaited = parties.filter(({ approved }) => !approved);
  const gone = awaited.filter(({ id }) => !possibleParties.some((party) => party.id === id && party.active));
  const isLeftOut = !ownPartyOf(page);
  if (gone.length === 0 && !isLeftOut) return null;

  const isBlocked = gone.some(({ id }) => possibleParties.some((party) => party.id === id && party.required));
  const isAlone = possibleParties.length - gone.length < 2;
  return (
    <Notice
      tone="caution"
      title={isLeftOut ? `You are no party to version ${version}.` : `Version ${version} cannot be agreed as it is.`}
    >
      {gone.length > 0 && (
        <p>
          It waits for <Names names={gone.map(({ name }) => name)} />, who {gone.length > 1 ? "are" : "is"} no longer in
          the room.
        </p>
      )}
      {isBlocked && <p>An amendment needs every party of the agreement, so what was agreed stands.</p>}
      {!isBlocked && isAlone && <p>An agreement takes two. The room’s owner can open the seat to someone else.</p>}
      {!isBlocked && !isAlone && (
        <>
          <p>
            A new version can name other parties, with the same text.
            {isLeftOut && " If its author left you out on purpose, one of its parties has to write that."}
          </p>
          <Button variant="secondary" size="sm" onClick={onChoose} className="mt-2">
            Choose the parties
          </Button>
        </>
      )}
    </Notice>
  );
}
