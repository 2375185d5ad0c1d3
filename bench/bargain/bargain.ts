import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { worthOf } from "../../server/agents/bargainer/mandate";
import { nextMove } from "../../server/agents/bargainer/next-move";
import { mean, sum } from "../../server/agents/bargainer/stakes";
import type { Values } from "../../server/room/terms/terms";
import { percentile, type Table } from "../measure";
import { OPPONENTS } from "./opponents";
import { play, type Outcome, type Player } from "./play";
import { generatePrices, generateProblems, type Problem } from "./problems";
import { isParetoOptimal, pointsOf, problemOf, readSplits, type Split } from "./splits";

const USUAL_FILE = "../shared/data/deal-or-no-deal.jsonl";

type Row = Table[string];
type Played = Problem & Outcome;

const percent = (hits: boolean[]): number => 100 * mean(hits.map(Number));

/** The sides take turns to open, in a pattern that gives each size of problem to both. */
function playAll(problems: Problem[], opponent: Player): Played[] {
  return problems.map((problem, index) => ({ ...problem, ...play(problem, opponent, index % 24 < 12) }));
}

function costs(rooms: Played[]): Row {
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

/** Gives each table, with its title, as soon as it is measured. */
export function* benchBargain(file?: string): Generator<[string, Table]> {
  // npm runs a script in the package's folder, and a file is named from where the command was typed.
  const path = file === undefined ? USUAL_FILE : resolve(process.env.INIT_CWD ?? "", file);
  if (existsSync(path)) yield ["Deal or No Deal", dealOrNoDeal(readSplits(path))];
  else if (file === undefined) console.log(`Deal or No Deal is left out: no FILE was given, and ${path} is not there.`);
  else throw new Error(`There is no file ${path}.`);

  const [possible, impossible] = [generateProblems(1, 600, true), generateProblems(2, 120, false)];
  yield [
    "Generated problems of 1 to 12 terms, against itself",
    { "a deal exists": summary(playAll(possible, nextMove)), "none exists": summary(playAll(impossible, nextMove)) },
  ];
  yield ["One price, against an opponent who", against(generatePrices(4, 120))];
  yield ["1 to 12 terms where a deal exists, against an opponent who", against(possible.slice(0, 120))];
  yield ["A move's CPU time, in ms", { "12 terms": moveTimes(possible.filter(({ terms }) => terms.length === 12)) }];
}
