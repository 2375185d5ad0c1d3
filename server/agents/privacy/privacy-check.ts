import { wordsInComments } from "../comments/comment-context";
import type { Move } from "../model/move";
import type { VoiceContext } from "../voice-context";
import { numbersNamedBy, numbersReadableIn } from "./figures";
import { lettersOf, spellingsOf } from "./number-words";
import { plain } from "./plain-text";

/** A `guess` is a secret that another party named, and that the move would confirm or accept. */
export type Leak = "brief" | "secret" | "guess";

const RUN_WORDS = 8;
/** In a secret phrase, a smaller number is not guarded by itself, unless it is money or a percentage. */
const LEAST_LONE_NUMBER = 100;
/** Only this much of the other parties' newest text is searched. An older guess is still held, as a plain secret. */
const NEWEST_PASSAGE_CHARACTERS = 64_000;

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const segmenter = new Intl.Segmenter("en", { granularity: "word" });

/** Case, punctuation and spacing do not count. Scripts without spaces are split by dictionary. */
function wordsOf(text: string): string[] {
  const runs = plain(text)
    .replace(/(?<=\p{L})['’](?=\p{L})|(?<=\d)[.,'’](?=\d)/gu, "")
    .match(/[\p{L}\p{N}\p{M}]{1,500}/gu);
  return (runs ?? []).flatMap((run) =>
    UNSPACED.test(run) ? Array.from(segmenter.segment(run), ({ segment }) => segment) : run,
  );
}

function runsOf(words: string[], length: number): string[] {
  return words.slice(length - 1).map((_, start) => words.slice(start, start + length).join(" "));
}

/** Texts to search. Their words and numbers are extracted on first use, because that is slow. */
class Texts {
  private words: string | undefined;
  private numbers: Set<number> | undefined;
  private letters: string | undefined;

  constructor(private readonly texts: string[]) {}

  hasRun(run: string): boolean {
    this.words ??= this.texts.map((text) => ` ${wordsOf(text).join(" ")} `).join("|");
    return this.words.includes(` ${run} `);
  }

  hasNumber(number: number): boolean {
    this.numbers ??= numbersReadableIn(this.texts.join(" | "));
    if (this.numbers.has(number)) return true;
    const letters = (this.letters ??= this.texts.map(lettersOf).join("|"));
    return spellingsOf(number).some((spelling) => letters.includes(spelling));
  }
}

function repeatsBrief(brief: string, said: string[], known: Texts): boolean {
  const words = wordsOf(brief);
  const length = Math.min(RUN_WORDS, words.length);
  if (length === 0) return false;
  const runs = new Set(runsOf(words, length));
  // The move's fields are joined, so that a quotation cannot hide by being split between them.
  return runsOf(wordsOf(said.join("\n")), length).some((run) => runs.has(run) && !known.hasRun(run));
}

function statesSecret(secret: string, said: Texts, known: Texts): boolean {
  const isPhrase = /\p{L}/u.test(secret);
  const isAmount = /[\p{Sc}%]/u.test(secret) || /^[A-Z]{3} ?[\d.,]+$|^[\d.,]+ ?[A-Z]{3}$/.test(secret.trim());
  const figures = numbersNamedBy(secret);
  const numbers = figures.flat();
  // Several numbers with no word between them are a date or a code, whose parts mean nothing alone.
  const guarded = isPhrase || isAmount ? numbers.filter((number) => isAmount || number >= LEAST_LONE_NUMBER) : [];
  const states = (number: number): boolean => said.hasNumber(number) && !known.hasNumber(number);
  if (!isPhrase && figures.length === 1) return numbers.some(states);
  if (guarded.some(states)) return true;
  const phrase = wordsOf(secret).join(" ");
  return phrase !== "" && said.hasRun(phrase) && !known.hasRun(phrase);
}

/** Returns the text that the whole room can read, split into this side's and the other parties'. */
function publicTextsIn({ lines, goal, goalIsUntrusted, name, otherName, document, comments }: VoiceContext): {
  own: string[];
  others: string[];
} {
  const saidBy = (who: string): string[] =>
    lines.filter(({ channel, speaker }) => channel === "talks" && speaker === who).map(({ text }) => text);
  const own = [name, ...saidBy("you"), ...wordsInComments(comments, "you"), ...(document?.versionsByYou ?? [])];
  const others = [otherName, ...saidBy("other_agent"), ...wordsInComments(comments, "other_agent")];
  (goalIsUntrusted ? others : own).push(goal);
  if (document) (document.approvedByYourSide ? own : others).push(document.text);
  return { own, others };
}

/**
 * Returns what a move would leak, if anything. A move may not quote the brief, even in the corner, unless the room can
 * already read those words. A secret may go to the side's own corner. It stops being secret once this side has said it
 * openly, but not when others have, or they could unlock it by listing guesses. Paraphrases are not caught.
 */
export function leakIn({ kind, text, document, options }: Move, context: VoiceContext): Leak | null {
  const { own, others } = publicTextsIn(context);
  if (repeatsBrief(context.brief, [text, document, ...options], new Texts([...own, ...others]))) return "brief";
  if (kind === "ask_my_side" || kind === "give_up" || context.mayDisclose) return null;
  const accepted = kind === "done" && !context.document?.recommendedByYou ? (context.document?.text ?? "") : "";
  const [said, known] = [new Texts([text, document, accepted]), new Texts(own)];
  const stated = context.secrets.filter((secret) => statesSecret(secret, said, known));
  if (stated.length === 0) return null;
  const saidByOthers = new Texts([others.join(" | ").slice(-NEWEST_PASSAGE_CHARACTERS)]);
  // "Allow it once" releases every secret, so the move counts as a guess only if all of its secrets were guessed.
  return stated.every((secret) => statesSecret(secret, saidByOthers, known)) ? "guess" : "secret";
}
