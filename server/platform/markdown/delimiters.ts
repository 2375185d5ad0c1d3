const WORD = String.raw`(?![\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{scx=Hang}\p{sc=Thai}])[\p{L}\p{N}\p{M}]`;
const ENDS_IN_WORD = new RegExp(`${WORD}$`, "u");
const STARTS_WITH_WORD = new RegExp(`^${WORD}`, "u");

/** How far around a run of marks its meaning is looked for. */
const REACH = 40;

interface Run {
  can_open: boolean;
  can_close: boolean;
  length: number;
}

/** Markdown takes the marks in `3*40*12`, `src/*.ts` or `__main__` for emphasis, and drops them. Here they stay text. */
export function withoutOperators(run: Run, source: string, start: number): Run {
  const end = start + run.length;
  const marks = source.slice(start, end);
  const before = source.slice(Math.max(0, start - REACH), start);
  const after = source.slice(end, end + REACH);
  const afterWord = ENDS_IN_WORD.test(before);
  const beforeWord = STARTS_WITH_WORD.test(after);

  if (marks.startsWith("__")) return { ...run, can_open: false, can_close: false };

  const besideFigure = /\p{N}$/u.test(before) || /^\p{N}/u.test(after);
  const pairedInWord = marks.length > 1 && (/[*~]\p{L}+$/u.test(before) || /^\p{L}+[*~]/u.test(after));
  if (afterWord && beforeWord && (besideFigure || !pairedInWord)) return { ...run, can_open: false, can_close: false };

  const afterOperand = /[\p{N})\]%]$/u.test(before) && /^[-+.(\p{Sc}]*[\p{N}(]/u.test(after);
  const inPath = before.endsWith("/") && (marks !== "**" || !beforeWord);
  const isTimes = marks === "*" && (afterWord || /[)\]%]$/.test(before));
  const beforeExtension = marks !== "**" && /^\.[a-z]/.test(after);
  return {
    ...run,
    can_open: run.can_open && !afterOperand && !inPath && !isTimes && !beforeExtension,
    can_close: run.can_close && !beforeExtension && !(marks === "*" && (beforeWord || afterOperand)),
  };
}

/** Whether a backslash is Markdown's escape. In a path or a pattern, such as `C:\temp\_new` or `\d+\.\d+`, none is. */
export function isEscape(source: string, at: number): boolean {
  const before = /\S*$/.exec(source.slice(Math.max(0, at - REACH), at))?.[0] ?? "";
  const after = /^\S*/.exec(source.slice(at, at + REACH))?.[0] ?? "";
  return !/\\[\p{L}\p{N}]|\b[A-Z]:\\|\\\.\S/u.test(before + after);
}

/** Whether a pair of marks can be meant to stress these words. Those of `(*) and (*)` or `12-**-**-34` are not. */
export function canBeStressed(words: string): boolean {
  return /[\p{L}\p{N}\p{So}]/u.test(words) && !/^(?:["']\s|["']?[)\],;”])/.test(words);
}
