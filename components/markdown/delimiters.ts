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

/** Markdown takes the marks in `3*40*12`, `x**2` or `src/*.ts` for emphasis, and drops them. Here they stay text. */
export function withoutOperators(run: Run, source: string, start: number): Run {
  const end = start + run.length;
  const marks = source.slice(start, end);
  const before = source.slice(Math.max(0, start - REACH), start);
  const after = source.slice(end, end + REACH);
  const afterWord = ENDS_IN_WORD.test(before);
  const beforeWord = STARTS_WITH_WORD.test(after);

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
