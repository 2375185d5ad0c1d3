/** Half an inch, which is Word's usual step, makes four columns. */
export const POINTS_PER_COLUMN = 9;

/** Word's lengths have no unit when they are in twentieths of a point. */
const POINTS_PER_UNIT = new Map(
  Object.entries({ "": 1 / 20, pt: 1, px: 0.75, in: 72, cm: 72 / 2.54, mm: 72 / 25.4, pc: 12, pi: 12 }),
);

export function pointsIn(length: string | undefined): number | undefined {
  const [, amount, unit = ""] = /^(-?[\d.]+)([a-z]*)$/.exec(length ?? "") ?? [];
  const points = Number(amount) * (POINTS_PER_UNIT.get(unit) ?? NaN);
  return Number.isFinite(points) ? points : undefined;
}
