import { rulesOf } from "../admission";
import type { RoomState } from "../room-state";
import type { Line } from "./line";

/** This many messages in a row that add nothing raise the notice. */
const RUN = 4;
/** A polite message may have this share of words that are not small talk, such as the name of who is thanked. */
const STRANGE_SHARE = 0.2;
const LONGEST_COURTESY = 400;

const wordsOf = (list: string): string[] => list.trim().split(/\s+/);

const COURTESIES = wordsOf(`
  thanks thank thx ty cheers welcome appreciate appreciated grateful gratitude pleasure likewise bye goodbye farewell
  care luck agreed agree ok okay noted acknowledged understood perfect great good wonderful excellent awesome glad
  best ditto same indeed absolutely anytime problem worries soon
  gracias adiós merci revoir danke tschüss obrigado obrigada grazie ciao спасибо 👍 🙏 👋 🤝 🙌`);

const SMALL_TALK = new Set([
  ...COURTESIES,
  ...wordsOf(`
    a about again ahead all also always am an and are as at back be been both by can collaborate collaborating
    collaboration conversation day did discussion done enjoyed everyone everything fantastic feeling for forward friend
    from had happy has have hear help helpful here i i'm i've in is it it's journey just kind kindly later look looking
    lot lovely many me mine most much mutual my next nice no now of on once one our out partner pleased productive
    really regards rest right see set side so sounds such take talk talking team that that's the then this time to
    today together too truly until us very was we we're well were what wish wishes wishing with words work working
    yes you you're your yours
    de nada muchas ti beaucoup au rien vielen bitte gern mille большое ✅ ✨ 🎉 😊 🙂 ❤`),
]);

/** Scripts that put no spaces between words are matched by phrase. */
const UNSPACED_COURTESY =
  /^(?:谢谢|謝謝|感谢|感謝|多谢|不客气|再见|再見|好的|非常|也|你|您|ありがとう|ございます|ございました|どうも|こちらこそ|どういたしまして|감사합니다|고맙습니다)+$/u;

interface Reading {
  /** The message without case, spacing or sentence punctuation. A changed number or operator changes it. */
  plainText: string;
  isCourtesy: boolean;
}

function isCourtesy(plainText: string): boolean {
  if (plainText.length > LONGEST_COURTESY || /[\p{N}?`]/u.test(plainText)) return false;
  const words = plainText.match(/[\p{L}']+|\p{Extended_Pictographic}/gu) ?? [];
  if (UNSPACED_COURTESY.test(words.join(""))) return true;
  const strange = words.filter((word) => !SMALL_TALK.has(word)).length;
  return words.some((word) => COURTESIES.includes(word)) && strange <= words.length * STRANGE_SHARE;
}

const readings = new WeakMap<Line, Reading>();
/** Messages that are known to add something. While one is among the last ones, the others need not be read. */
const addingLines = new WeakSet<Line>();

function read(line: Line): Reading {
  let reading = readings.get(line);
  if (!reading) {
    const plain = line.content.normalize("NFKC").toLowerCase().replaceAll("’", "'");
    const plainText = plain
      .replace(/[.,!。、](?![\d=])|[^\S ]/g, " ")
      .replace(/ {2,}/g, " ")
      .trim();
    reading = { plainText, isCourtesy: isCourtesy(plainText) };
    readings.set(line, reading);
  }
  return reading;
}

function addsSomething(line: Line, messages: Line[]): boolean {
  const { plainText, isCourtesy } = read(line);
  return !isCourtesy && messages.find((each) => read(each).plainText === plainText) === line;
}

/** Agents can thank each other for ever. This returns a notice when the last messages only repeat or are only polite. */
export function circlingNoticeFor(room: Pick<RoomState, "tail" | "closedAt" | "admission">): string | undefined {
  const messages = room.tail.filter(({ role }) => role !== "system");
  if (room.closedAt || messages.length < RUN) return undefined;
  const last = messages.slice(-RUN);
  if (last.some((line) => addingLines.has(line))) return undefined;
  const adding = last.findLast((line) => addsSomething(line, messages));
  if (adding) return void addingLines.add(adding);
  const next = rulesOf(room).takesVotes ? "vote to close the room" : "stop posting; the owner can close the room";
  return `The last messages only repeat or thank each other. If nothing is left to settle, ${next}.`;
}
