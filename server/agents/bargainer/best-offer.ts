import type { Values } from "../../room/terms";
import { choicesFor, type Choice } from "./choices";
import { sum, type Stake } from "./stakes";
import type { Talks } from "./talks";

/** The search keeps about this many bundles from one term to the next. A small problem is searched whole. */
const BEAM = 100;
export const ROUNDING = 1e-9;

/** A choice for each term so far, as a list from the last term back. */
interface Bundle extends Choice {
  rest?: Bundle;
}

/** The most appealing bundle in each band of cost. */
function thin(bundles: Bundle[], budget: number): Bundle[] {
  if (bundles.length <= BEAM) return bundles;
  const best = new Map<number, Bundle>();
  for (const bundle of bundles) {
    const band = Math.ceil((bundle.cost / budget) * BEAM);
    if (bundle.appeal > (best.get(band)?.appeal ?? -Infinity)) best.set(band, bundle);
  }
  return [...best.values()];
}

function placesOf({ place, rest }: Bundle): number[] {
  return rest ? [...placesOf(rest), place] : [];
}

/** Of the offers that cost no more than it concedes, the one that the others should like best. */
export function bestOffer(stakes: Stake[], talks: Talks, conceded: number): Values {
  const menus = stakes.map((stake) => choicesFor(stake, talks, conceded));
  const budget = Math.max(0, conceded - sum(menus.map(([cheapest]) => cheapest?.cost ?? 0))) + ROUNDING;
  let bundles: Bundle[] = [{ place: 0, cost: 0, appeal: 0 }];
  for (const menu of menus) {
    const least = menu[0]?.cost ?? 0;
    const longer: Bundle[] = [];
    for (const rest of bundles) {
      for (const { place, cost, appeal } of menu) {
        const total = rest.cost + (cost - least);
        if (total <= budget) longer.push({ place, cost: total, appeal: rest.appeal + appeal, rest });
      }
    }
    bundles = thin(longer, budget);
  }

  const [best] = bundles.sort((a, b) => b.appeal - a.appeal || a.cost - b.cost);
  const places = best ? placesOf(best) : [];
  return Object.fromEntries(stakes.map((stake, index) => [stake.term.key, stake.valueAt(places[index] ?? 0)]));
}
