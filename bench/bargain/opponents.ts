import { boundsOf, scoreOf, worthOf } from "../../server/agents/bargainer/mandate";
import type { Wish } from "../../server/agents/bargainer/mandate.inputs";
import type { Talks } from "../../server/agents/bargainer/talks";
import { entryOf, numberAt, stepsTo, type Term, type Value, type Values } from "../../server/room/terms/terms";
import type { Player } from "./play";
import { pick, seeded } from "./problems";

/** The value that lies `share` of the way from a side's target to its limit. */
function conceding(term: Term, wish: Wish | undefined, share: number): Value {
  if ("options" in term) {
    const score = (option: string): number => scoreOf(term, wish, option) ?? -1;
    const ranked = term.options.filter((option) => score(option) >= 0).sort((a, b) => score(b) - score(a));
    return ranked.findLast((option) => score(option) >= 1 - share) ?? ranked[0] ?? "";
  }
  const { target, limit } = boundsOf(term, wish ?? {});
  const [from, to] = [stepsTo(term, target), stepsTo(term, limit)];
  return numberAt(term, from + Math.trunc((to - from) * share));
}

function valuesOf({ terms, mandate }: Talks, choose: (term: Term, wish: Wish | undefined) => Value): Values {
  return Object.fromEntries(terms.map((term) => [term.key, choose(term, entryOf(mandate, term.key))]));
}

const roundOf = ({ offers, me }: Talks): number => offers.filter(({ by }) => by === me).length;

/** Gives up the same share of its room on every term, and takes what is as good as its next offer. */
function giving(shareOf: (round: number, talks: Talks) => number): Player {
  return (talks) => {
    const share = Math.min(1, shareOf(roundOf(talks), talks));
    const values = valuesOf(talks, (term, wish) => conceding(term, wish, share));
    const worth = (of?: Values): number => (of && worthOf(talks.terms, talks.mandate, of)) ?? -1;
    return worth(talks.offers.at(-1)?.values) >= worth(values) ? { kind: "accept" } : { kind: "offer", values };
  };
}

/** Gives a fortieth of its room for each new offer that it gets. */
const titForTat = giving((_, { offers, me }) => {
  const theirs = offers.filter(({ by }) => by !== me).map(({ values }) => JSON.stringify(values));
  return new Set(theirs).size / 40;
});

const random: Player = (talks) => {
  const dice = seeded(JSON.stringify(talks).length);
  if (talks.offers.length > 0 && dice(19) === 0) return { kind: "accept" };
  const any = (term: Term): Value =>
    "options" in term ? pick(dice, term.options) : numberAt(term, dice(stepsTo(term, term.max)));
  return { kind: "offer", values: valuesOf(talks, any) };
};

/** Never accepts. It shows a large concession, takes it back, and creeps forward to see what that has drawn out. */
const probing: Player = (talks) => {
  const round = roundOf(talks);
  const share = round === 1 ? 0.5 : round / 1000;
  return { kind: "offer", values: valuesOf(talks, (term, wish) => conceding(term, wish, share)) };
};

export const OPPONENTS = {
  "never moves": giving(() => 0),
  "concedes late": giving((round) => (round / 39) ** 5),
  "concedes slowly": giving((round) => round / 40),
  "concedes fast": giving((round) => round / 5),
  "concedes, then rests": giving((round) => Math.min(round, 4) * 0.15),
  "gives tit for tat": titForTat,
  "acts at random": random,
  "probes for its limit": probing,
};
