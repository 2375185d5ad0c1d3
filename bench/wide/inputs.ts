import { randomInt } from "node:crypto";

const WORDS =
  "supplier customer shall may not any each within days written notice fees services goods deliver pay invoice breach remedy term party confidential information liable loss agreement of the to and or under with reasonable".split(
    " ",
  );

/** Every run has other words, so that nothing can be tuned to them. */
export function sentences(characters: number): string {
  let text = "The";
  while (text.length < characters) text += ` ${WORDS[randomInt(WORDS.length)]}${randomInt(14) === 0 ? ". The" : ""}`;
  return `${text} end.`;
}

const CLAUSES_PER_PAGE = 6;

/** Words that stand once in each contract, in its first clause. */
export const PRICE = "The price is 900 EUR.";

/** A page has about 2,900 characters. With no pages, it is a short document of one paragraph. */
export function contractOf(pages: number): string {
  const sections = Array.from({ length: pages }, (_, page) => [
    `## ${page + 2}. Section ${page + 2}`,
    ...Array.from({ length: CLAUSES_PER_PAGE }, (_, clause) => `${page + 2}.${clause + 1} ${sentences(460)}`),
  ]);
  return `${["# Agreement", `1. ${PRICE} ${sentences(200)}`, ...sections.flat()].join("\n\n")}\n`;
}
