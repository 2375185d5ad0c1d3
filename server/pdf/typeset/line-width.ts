// Typst lets a word that is too long run off the page, where nobody would read it. So such words get places to break.

const NARROW = /[a-ln-vx-z\d\p{sc=Arabic}\p{sc=Hebrew}.,:;'’"“”()[\]/ -]/u;
const MARK = /[\p{M}\p{DI}]/u;
/** A line can break at these anyway. */
const BREAKS = /[ \n\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}]/u;

/** A generous guess at a character's width. */
function emsOf(character: string): number {
  if (MARK.test(character)) return 0;
  return NARROW.test(character) ? 0.55 : 1.05;
}

/** About how many ems a text takes on one line, and how many its longest word takes. */
export function widthsOf(text: string): { whole: number; word: number } {
  let [whole, word, run] = [0, 0, 0];
  for (const character of text) {
    const ems = emsOf(character);
    whole += ems;
    run = BREAKS.test(character) ? 0 : run + ems;
    word = Math.max(word, run, ems);
  }
  return { whole, word };
}

/** Cuts the texts of one paragraph, in order, wherever a word would be wider than the line. */
export function wordCutter(lineEms: number): (text: string) => string[] {
  let run = 0;
  return (text) => {
    const chunks: string[] = [];
    let [start, end] = [0, 0];
    for (const character of text) {
      const ems = emsOf(character);
      run = BREAKS.test(character) ? 0 : run + ems;
      if (run > lineEms && ems > 0) {
        chunks.push(text.slice(start, end));
        [start, run] = [end, ems];
      }
      end += character.length;
    }
    return [...chunks, text.slice(start)];
  };
}

const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);

/** Shares a table's width out as a browser does: first enough for each column's longest word, then by its length. */
export function columnWidths(columns: string[][], tableEms: number): number[] {
  const measured = columns.map((cells) => cells.map(widthsOf));
  const fairShare = tableEms / columns.length;
  const longest = measured.map((cells) => cells.reduce((most, { word }) => Math.max(most, word), 1) + 0.1);
  const least = sum(longest) > tableEms ? longest.map((ems) => Math.min(ems, fairShare)) : longest;
  const wanted = measured.map((cells) => cells.reduce((most, { whole }) => Math.max(most, whole), 1));
  // A cell of many lines needs no more than the whole width.
  const weights = wanted.map((ems) => Math.min(ems, 2 * tableEms));
  const spare = tableEms - sum(least);
  return least.map((ems, index) => ems + (spare * (weights[index] ?? 0)) / sum(weights));
}
