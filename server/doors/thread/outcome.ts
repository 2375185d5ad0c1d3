import type { RoomView } from "../../room/room.types";
import { codeSpan, quotation } from "./markdown";
import type { Outcome } from "./thread.types";

/** The sentence contains no participant's text, so it can be shown unquoted among the server's own. */
function verdictOf({ agreedVersion, status }: RoomView): string | undefined {
  if (agreedVersion) return `Version ${agreedVersion} of the document is agreed: all its parties approved it.`;
  return status === "closed" ? "The room closed without an agreement." : undefined;
}

/** Returns what the room has agreed, for the thread door and MCP. */
export function outcomeOf(room: RoomView): Outcome {
  return {
    outcome: verdictOf(room),
    require: room.require,
    deadline: room.deadline,
    max_offers: room.maxOffers,
    offers_left: room.offersLeft,
    agreed_by: room.agreedBy,
    agreed_version: room.agreedVersion,
    document_version: room.documentVersion,
    agreement: room.agreement ?? undefined,
    agreement_by: room.agreementBy,
  };
}

/** Only an agreed version comes under "Agreement". Closing words are shown as their speaker's. */
export function outcomeText(room: Partial<Outcome>): string {
  const { outcome, agreed_by: names = [], agreed_version: version, agreement: words, agreement_by: closer } = room;
  if (!outcome) return "";
  const verdict = `${outcome}\n\nAgreed by: ${names.map(codeSpan).join(", ")}\n\n`;
  const closing =
    words && `# Closing words\n\nBy ${closer ? codeSpan(closer) : "one voter"}:\n\n${quotation(words)}\n\n`;
  return (version ? `# Agreement\n\n${verdict}` : `# Outcome\n\n${outcome}\n\n`) + (closing ?? "");
}
