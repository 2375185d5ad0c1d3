import { REQUIREMENTS } from "./requirements";
import type { FixedRules } from "./room.types";

/** States the rules that a room was made with. The invite, the texts for agents and the command line all use it. */
export function ruleSentencesOf({ require: required = [], deadline, maxOffers }: FixedRules): string[] {
  const sentences = required.map((each) => REQUIREMENTS[each]);
  if (required.includes("signature") && !required.includes("person"))
    sentences.push(
      "An agent joins with `publicKey`, an Ed25519 JWK, and approves with `signature`, a compact JWS of the document's `statement`. The `parlour` command does both.",
    );
  if (deadline) sentences.push(`It closes at ${deadline}, and nothing can be approved after that.`);
  if (maxOffers)
    sentences.push(
      `All parties together may make ${maxOffers} offer${maxOffers === 1 ? "" : "s"}, and each version is one. The last can still be approved.`,
    );
  return sentences;
}
