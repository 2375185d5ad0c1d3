import { Refusal } from "../../platform/refusal";
import { Keyring } from "../../platform/secrets/keyring";
import { newToken } from "../../platform/secrets/tokens";
import type { Participant } from "../room-state";

/** A new key for a seat's page, and the columns that keep it. */
export function newSeatKey(keyring: Keyring): Pick<Participant, "seatKeyHash" | "encryptedSeatKey"> {
  const key = newToken("seatPage");
  return { seatKeyHash: keyring.hash(key), encryptedSeatKey: keyring.encrypt(key) };
}

export function seatUrlOf(
  keyring: Keyring,
  origin: string,
  { encryptedSeatKey }: Pick<Participant, "encryptedSeatKey">,
): string {
  if (!encryptedSeatKey) throw new Error("This seat has no page.");
  return `${origin}/seat/${keyring.decrypt(encryptedSeatKey)}`;
}

/** Whether the seat's page still has the link that its agent was given, which does not speak for the person. */
export function linkIsAgents({ agentKeyHash, seatKeyHash }: Participant): boolean {
  return agentKeyHash !== null && agentKeyHash === seatKeyHash;
}

export function refuseAgentsLink(seat: Participant): void {
  if (linkIsAgents(seat))
    throw new Refusal(
      "link_from_agent",
      "This link was given to the seat's agent, so it does not speak for the person.",
    );
}
