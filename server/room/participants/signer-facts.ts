import { quoted } from "../../platform/names";
import type { WhoSigns } from "./who-signs";

// The pages, the command line and the PDF import this, so that all of them use the same words.

export interface SignerFact {
  isChecked: boolean;
  label: string;
  value: string;
}

/** What is known of a party's person. Declared words stand in quotes, so that none can pass for a checked fact. */
export function signerFactsOf({ confirmedEmail, declared }: WhoSigns): SignerFact[] {
  const facts: SignerFact[] = [];
  if (confirmedEmail) facts.push({ isChecked: true, label: "E-mail address, confirmed", value: confirmedEmail });
  if (!declared) return facts;
  const { name, title, organization, by } = declared;
  const value = Object.entries({ name, title, organization })
    .flatMap(([field, words]) => (words ? `${field} ${quoted(words)}` : []))
    .join(", ");
  return [
    ...facts,
    { isChecked: false, label: `Declared by the ${by === "app" ? "app" : "person"}, not checked`, value },
  ];
}
