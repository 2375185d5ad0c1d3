// Searches the choices for whole offers. There can be trillions of those, so it never lists them all.
import type { Choice } from "./choices";
import { placeAt, ROUNDING, sum, type Places } from "./stakes";

/** From one term to the next, the search keeps the most appealing bundle in each of this many bands of cost. */
const BANDS = 100;

export interface Candidate {
  places: Places;
  cost: number;
  appeal: number;
}

/** A choice for each term so far, as a list from the last term back. Its cost is what it adds to the cheapest one. */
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

function placesIn({ place, rest }: Bundle): Places {
  return rest ? [...placesIn(rest), place] : [];
}

/** Of the offers within the budget, the one that the others should like best. With none, the cheapest. */
export function bestOffer(menus: Choice[][], budget: number): Places {
  const spare = Math.max(0, budget - sum(menus.map(([cheapest]) => cheapest?.cost ?? 0))) + ROUNDING;
  const empty: Bundle = { place: 0, cost: 0, appeal: 0 };
  const bundles = menus.reduce((begun, menu) => extend(begun, menu, spare), [empty]);
  return placesIn(bundles.sort((a, b) => b.appeal - a.appeal || a.cost - b.cost)[0] ?? empty);
}

/**
 * The offers that differ from this one on one term at most, and cost no more than `most`. A value that is no longer a
 * choice becomes the nearest one that is.
 */
export function variationsOf(menus: Choice[][], offer: Places, most: number): Candidate[] {
  const chosen = menus.map((menu, index) => {
    const distance = ({ place }: Choice): number => Math.abs(place - placeAt(offer, index));
    return menu.reduce((nearest, choice) => (distance(choice) < distance(nearest) ? choice : nearest));
  });
  const places = chosen.map(({ place }) => place);
  const [cost, appeal] = [sum(chosen.map((choice) => choice.cost)), sum(chosen.map((choice) => choice.appeal))];
  return chosen.flatMap((old, index) =>
    (menus[index] ?? [])
      .filter((choice) => cost + choice.cost - old.cost <= most)
      .map((choice) => ({
        places: places.with(index, choice.place),
        cost: cost + choice.cost - old.cost,
        appeal: appeal + choice.appeal - old.appeal,
      })),
  );
}
