import type { Values } from "../../room/terms/terms";
import { choicesFor, type Choice } from "./choices";
import { sum, type Stake } from "./stakes";
import type { Talks } from "./talks";

/** From one term to the next, the search keeps the most appealing bundle in each of this many bands of cost. */
const BANDS = 100;
export const ROUNDING = 1e-9;

/** A choice for each term so far, as a list from the last term back. */
interface Bundle extends Choice {
  rest?: Bundle;
}

function extend(bundles: Bundle[], menu: Choice[], budget: number): Bundle[] {
  const least = menu[0]?.cost ?? 0;
  const best = new Array<Bundle | undefined>(BANDS + 1);
  for (const rest of bundles) {
    for (const choice of menu) {
      const cost = rest.cost + (choice.cost - least);
      if (cost > budget) break;
      const appeal = rest.appeal + choice.appeal;
      const band = Math.ceil((cost / budget) * BANDS);
      if (appeal > (best[band]?.appeal ?? -Infinity)) best[band] = { place: choice.place, cost, appeal, rest };
    }
  }
  return best.filter((bundle) => bundle !== undefined);
}

function placesOf({ place, rest }: Bundle): number[] {
  return rest ? [...placesOf(rest), place] : [];
}

/** Of the offers that cost no more than it concedes, the one that the others should like best. */
export function bestOffer(stakes: Stake[], talks: Talks, conceded: number): Values {
  const menus = stakes.map((stake) => choicesFor(stake, talks, conceded));
  const budget = Math.max(0, conceded - sum(menus.map(([cheapest]) => cheapest?.cost ?? 0))) + ROUNDING;
  let bundles: Bundle[] = [{ place: 0, cost: 0, appeal: 0 }];
  for (const menu of menus) bundles = extend(bundles, menu, budget);
  const [best] = bundles.sort((a, b) => b.appeal - a.appeal || a.cost - b.cost);
  const places = best ? placesOf(best) : [];
  return Object.fromEntries(stakes.map((stake, index) => [stake.term.key, stake.valueAt(places[index] ?? 0)]));
}
