import { DOCUMENT_LIMITS } from "../documents/limits";
import { partyOf } from "../documents/parties";
import { namesPerson, whoSignsOf, type SigningPeople } from "../room/participants/who-signs";
import { presentIn, type Participant, type RoomState } from "../room/room-state";

/** Who signs for each seat, as one seat may see it. Those who only read the room learn it from the certificate. */
export function signingPeopleFor(room: RoomState, seat: Participant): SigningPeople {
  const others = seat.leftAt ? [] : presentIn(room).filter((each) => each.id !== seat.id && namesPerson(each));
  return {
    own: whoSignsOf(seat),
    others: others.slice(0, DOCUMENT_LIMITS.parties).map((each) => ({ ...partyOf(room, each), ...whoSignsOf(each) })),
  };
}
