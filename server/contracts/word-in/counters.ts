import { formatNumber, isKnownFormat } from "../blocks/number-formats";
import { drawnIn, labelOfBullet } from "../blocks/symbol-fonts";
import { LEVELS, type List } from "./lists";
import type { Losses } from "../blocks/losses";

/** Formats of the form `001, 002, 003, ...`. */
const PADDED = /^0+1/;

/** Counts clauses as Word does. A file stores no clause numbers, only the rules that make them. */
export class Counters {
  private readonly counts = new Map<object, (number | undefined)[]>();
  private readonly usedLevels = new Map<List, Set<number>>();
  /** The list and level that were counted last. */
  last: { list: List; level: number } | undefined;

  constructor(private readonly losses: Losses) {}

  private advance(list: List, level: number, startAt: number | undefined): (number | undefined)[] {
    const counts = this.counts.get(list.definition) ?? [];
    const used = this.usedLevels.get(list) ?? new Set();
    this.counts.set(list.definition, counts);
    this.usedLevels.set(list, used);
    for (let index = 0; index <= level; index++) {
      if (index === level && list.restarts.has(index) && !used.has(index)) counts[index] = undefined;
      const count = counts[index];
      // A skipped level counts as used, so 1.1.1 straight after 1 is followed by 1.2.
      if (count === undefined) {
        counts[index] = list.levels[index]?.start ?? 1;
        used.add(index);
      } else if (index === level) counts[index] = count + 1;
    }
    counts[level] = startAt ?? counts[level];
    for (let deeper = level + 1; deeper < LEVELS; deeper++) {
      if (level < (list.levels[deeper]?.restartsAfter ?? deeper)) counts[deeper] = undefined;
    }
    return counts;
  }

  private format(count: number, format: string): string {
    const width = PADDED.exec(format)?.[0].length;
    if (width) return `${count}`.padStart(width, "0");
    if (!isKnownFormat(format)) this.losses.note("numberFormat");
    return formatNumber(count, format);
  }

  /** Counts one more clause at this level, and gives its label. */
  next(list: List, level: number, startAt?: number): string {
    const own = list.levels[level];
    if (!own) return "";
    const counts = this.advance(list, level, startAt);
    this.last = { list, level };
    if (own.isHidden) return "";
    if (own.format === "bullet") return labelOfBullet(drawnIn(own.font, own.pattern));
    const label = own.pattern.replace(/%([1-9])/g, (_, digit: string) => {
      const index = Number(digit) - 1;
      const { format = "decimal" } = list.levels[index] ?? {};
      if (index > level || format === "bullet") return "";
      const isInDigits = own.isLegal && format !== "decimalZero" && format !== "none";
      return this.format(counts[index] ?? 0, isInDigits ? "decimal" : format);
    });
    return label.replace(/\s+/g, " ").trim();
  }
}
