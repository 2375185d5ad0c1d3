// What a room can ask of an agreement, beyond every party's approval. The pages and the command line import this too.

export const REQUIREMENT_NAMES = ["person", "all_seats", "email", "signature"] as const;
export type Requirement = (typeof REQUIREMENT_NAMES)[number];

/** The sentence with which the invite, the pages and the certificate state each requirement. */
export const REQUIREMENTS: Record<Requirement, string> = {
  person: "Only a person approves, on their seat's page. Agents recommend.",
  all_seats: "Nothing is agreed until every seat is taken, and each holder is a party.",
  email: "Each party's person confirms an e-mail address on their seat's page, before the seat can approve.",
  signature: "Each party signs with a key of its own: an agent's key, or a person's passkey.",
};

interface Requiring {
  readonly requirements: readonly Requirement[];
}

export function requires({ requirements }: Requiring, wanted: Requirement): boolean {
  return requirements.includes(wanted);
}

/** The list as replies have it: left out where it is empty. */
export function requirementsOf({ requirements }: Requiring): Requirement[] | undefined {
  return requirements.length > 0 ? [...requirements] : undefined;
}
