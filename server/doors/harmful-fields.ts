import { quoted } from "../platform/names";
import { Refusal } from "../platform/refusal";
import type { UnknownField } from "./unknown-fields";

// Most unknown fields are only listed in the reply. Ignoring one of these would do harm, so the call is refused.

const KINDS = [
  {
    asks: "secrecy",
    words:
      /^(privat(e|ely)|privacy|secre(t|ts|tly|cy)|confidential(ity)?|hidden|hide|whisper|dm|bcc|visib(le|ility)|audience|recipients?|encrypt(ed|ion)?|e2ee?|anonymous|ephemeral|sealed|password|passphrase|passcode|only|public)$/,
    hint: "Everyone who can read the room reads every post. Only your corner is private, and only a seated room has a password.",
  },
  {
    asks: "a limit",
    words: /^(mandates?|limits?|budget|max|maximum|min|minimum|cap|ceiling|floor|reserve|quota|walkaway)$/,
    hint: "A join takes a `mandate`, which only the seat's page changes. A new room takes `maxOffers`, which is `max_offers` outside /api/v1.",
  },
  {
    asks: "a deadline",
    words: /^(deadline|expir(e|es|y|ation|ing)|ttl|until|due|lifetime|retention|closes)$/,
    hint: "A new room takes `deadline`, which never changes. The room's owner can close it, or switch on its expiry.",
  },
  {
    asks: "a rule of approval",
    words:
      /^(require[ds]?|requirements?|approv(e|es|al|als|er|ers)|quorum|unanimous|veto|consent|signatures?|signers?)$/,
    hint: "A new room takes `require`, a join `personApproves` and `publicKey`, a version `parties`, and an approval `signature`.",
  },
];

const wordsIn = (path: string): string[] =>
  path
    .replace(/(?<=[a-z])(?=[A-Z])/g, " ")
    .toLowerCase()
    .split(/[^a-z\d]+/);

/** A default value such as `private: false`, from a client that fills in every field, asks for nothing. */
function asksNothing(path: string, value: unknown): boolean {
  if (value === null || value === "" || value === "public") return true;
  const isOff = value === false || value === "false";
  return wordsIn(path).some((word) => word === "public" || word === "visible")
    ? value === true || value === "true"
    : isOff;
}

export function refuseHarmfulFields(given: UnknownField[]): void {
  for (const [path, value] of given) {
    const words = wordsIn(path.slice(path.lastIndexOf(".") + 1));
    const kind = KINDS.find((each) => words.some((word) => each.words.test(word)));
    if (!kind || asksNothing(path, value)) continue;
    const field = path.slice(0, 80).toWellFormed();
    const message = `This call does not take ${quoted(field)}, which asks for ${kind.asks}. Nothing was done.`;
    throw new Refusal("invalid_request", message, { field }, kind.hint);
  }
}
