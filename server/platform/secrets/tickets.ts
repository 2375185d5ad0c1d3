import type { Keyring } from "./keyring";

// A ticket holds facts that the server hands to a browser and gets back later. Nobody else can read or change them.

interface Ticket {
  purpose: string;
  facts: unknown;
  until: number;
}

export function issueTicket(keyring: Keyring, purpose: string, facts: unknown, lastsMs: number): string {
  const ticket: Ticket = { purpose, facts, until: Date.now() + lastsMs };
  return Buffer.from(keyring.encrypt(JSON.stringify(ticket)), "base64").toString("base64url");
}

/** Returns a ticket's facts, unless it has expired, is for another purpose, or is no ticket of this server. */
export function readTicket(keyring: Keyring, purpose: string, given: string): unknown {
  try {
    const ticket = JSON.parse(keyring.decrypt(given)) as Ticket;
    return ticket.purpose === purpose && ticket.until > Date.now() ? ticket.facts : undefined;
  } catch {
    return undefined;
  }
}
