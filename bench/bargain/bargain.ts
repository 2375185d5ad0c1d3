import { worthOf } from "../../server/agents/bargainer/mandate";
import { nextMove } from "../../server/agents/bargainer/next-move";
import { mean, sum } from "../../server/agents/bargainer/stakes";
import type { Values } from "../../server/room/terms/terms";
import { percentile, type Table } from "../measure";
import { bestProduct, rank, ROUNDS, STRATEGIES } from "./field";
import { readProblems } from "./files";
import { OPPONENTS } from "./opponents";
import { play, playGroup, type Outcome, type Player } from "./play";
import { generateMeetings, generateMenus, generatePrices, generateProblems, seeded, type Problem } from "./problems";
import { isParetoOptimal, pointsOf, problemOf, type Split } from "./splits";

type Row = Table[string];
type Played = Problem & Outcome;

const percent = (hits: boolean[]): number => 100 * mean(hits.map(Number));

/** The sides take turns to open, in a pattern that gives each size of problem to both. */
function playAll(problems: Problem[], opponent: Player): Played[] {
  return problems.map((problem, index) => ({ ...problem, ...play(problem, opponent, index % 24 < 12) }));
}

function dealWorth({ terms, mandates, deal }: Played, side: 0 | 1): number {
  return (deal && worthOf(terms, mandates[side], deal)) ?? 0;
}

function costs(rooms: Outcome[]): Row {
  return {
    offers: mean(rooms.map(({ offers }) => offers.length)),
    "past a limit": sum(rooms.map(({ breaches }) => breaches)),
  };
}

function summary(rooms: Played[]): Row {
  const worth = ({ terms, mandates }: Played, side: 0 | 1, values: Values): number =>
    worthOf(terms, mandates[side], values) ?? 0;
  const dealsTo = (side: 0 | 1): number[] => rooms.flatMap((room) => (room.deal ? [worth(room, side, room.deal)] : []));
  const lowest = (room: Played): number =>
    Math.min(1, ...room.offers.filter(({ by }) => by === "0").map(({ values }) => worth(room, 0, values)));
  return {
    problems: rooms.length,
    "agreed %": percent(rooms.map(({ deal }) => deal !== undefined)),
    ...(dealsTo(0).length > 0 ? { "its worth": mean(dealsTo(0)), "their worth": mean(dealsTo(1)) } : {}),
    "its lowest offer": mean(rooms.map(lowest)),
    ...costs(rooms),
  };
}

function divisions(splits: Split[], shares: (number[] | null | undefined)[]): Row {
  const deals = splits.flatMap((split, index) => (shares[index] ? [[split, shares[index]] as const] : []));
  return {
    problems: splits.length,
    "agreed %": (100 * deals.length) / splits.length,
    "Pareto-optimal %": percent(deals.map((deal) => isParetoOptimal(...deal))),
    "both sides' points": sum(deals.flatMap((deal) => pointsOf(...deal))) / splits.length,
  };
}

function dealOrNoDeal(splits: Split[]): Table {
  const rooms = playAll(splits.map(problemOf), nextMove);
  const theirs = splits.map(({ people }) => people);
  const ours = rooms.map(({ deal }) => deal && Object.values(deal).map(Number));
  return { people: divisions(splits, theirs), "against itself": { ...divisions(splits, ours), ...costs(rooms) } };
}

function moveTimes(problems: Problem[]): Row {
  const took: number[] = [];
  const timed: Player = (talks) => {
    const began = process.cpuUsage();
    const move = nextMove(talks);
    const { user, system } = process.cpuUsage(began);
    took.push((user + system) / 1000);
    return move;
  };
  playAll(problems, timed);
  return { moves: took.length, mean: mean(took), p99: percentile(took, 0.99), most: percentile(took, 1) };
}

function against(problems: Problem[]): Table {
  return Object.fromEntries(Object.entries(OPPONENTS).map(([name, one]) => [name, summary(playAll(problems, one))]));
}

/** The bargainer plays both sides of each problem, and opens on the first. No deal is worth 0 to both. */
function field(problems: Problem[], isTold: boolean): Table {
  const games = problems.flatMap(({ terms, mandates: [first, second] }) =>
    [
      { terms, mandates: [first, second] } satisfies Problem,
      { terms, mandates: [second, first] } satisfies Problem,
    ].map((problem, side) => ({ problem, opens: side === 0 })),
  );
  const played = games.map(({ problem, opens }, seed) => {
    const ranking = rank(problem.terms, problem.mandates[1]);
    return Object.values(STRATEGIES).map((strategy) => ({
      ...problem,
      ...play(problem, strategy(ranking, seeded(seed)), opens, { maxOffers: 2 * ROUNDS, isTold }),
    }));
  });
  const row = (rooms: Played[]): Row => ({
    "its worth": mean(rooms.map((room) => dealWorth(room, 0))),
    "their worth": mean(rooms.map((room) => dealWorth(room, 1))),
    "agreed %": percent(rooms.map(({ deal }) => deal !== undefined)),
    ...costs(rooms),
  });
  const rows = Object.keys(STRATEGIES).map(
    (name, at) => [name, row(played.flatMap((rooms) => rooms[at] ?? []))] as const,
  );
  return { ...Object.fromEntries(rows), "all five": row(played.flat()) };
}

function selfPlay(problems: Problem[]): Row {
  const rooms = problems.flatMap((problem) => {
    const best = bestProduct(problem);
    return [true, false].map((opens) => ({ ...problem, ...play(problem, nextMove, opens), best }));
  });
  const shares = rooms.map((room) => (dealWorth(room, 0) * dealWorth(room, 1)) / room.best);
  return { "share of the best product": mean(shares), ...summary(rooms) };
}

function* competition(name: string, problems: Problem[]): Generator<[string, Table]> {
  yield [`${name}, against five textbook strategies, with maxOffers ${2 * ROUNDS}`, field(problems, true)];
  yield [`${name}, against the same, with no maxOffers`, field(problems, false)];
  yield [name, { "against itself": selfPlay(problems) }];
}

function meetings(): Row {
  const dice = seeded(6);
  const rooms = generateMeetings(6, 500).map((meeting) => playGroup(meeting, dice));
  const most = Math.max(...rooms.map(({ offers }) => offers.length));
  return { "agreed %": percent(rooms.map(({ deal }) => deal !== undefined)), "most offers": most, ...costs(rooms) };
}

/** Gives each table, with its title, as soon as it is measured. */
export function* benchBargain(files: string[]): Generator<[string, Table]> {
  const { splits, domains } = readProblems(files);
  if (splits.length > 0) yield ["Deal or No Deal", dealOrNoDeal(splits)];
  else console.log("Deal or No Deal is left out, since no FILE holds its problems.");
  if (domains.length > 0) yield* competition("The competition's problems", domains);
  yield* competition("Generated problems of options", generateMenus(5, 30));
  yield ["Four parties and five dates", { "one suits all": meetings() }];

  const [possible, impossible] = [generateProblems(1, 240, true), generateProblems(2, 48, false)];
  yield [
    "Generated problems of 1 to 12 terms, against itself",
    { "a deal exists": summary(playAll(possible, nextMove)), "none exists": summary(playAll(impossible, nextMove)) },
  ];
  yield ["One price, against an opponent who", against(generatePrices(4, 48))];
  yield ["1 to 12 terms where a deal exists, against an opponent who", against(possible.slice(0, 48))];
  yield ["A move's CPU time, in ms", { "12 terms": moveTimes(possible.filter(({ terms }) => terms.length === 12)) }];
}
