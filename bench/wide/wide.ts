import { metricsOf } from "../../server/testing/metrics";
import type { TestServer } from "../../server/testing/server";
import { openPair } from "../client";
import { percentile, withServer, type Table } from "../measure";
import { inLinkRoom, overHttp, withTools } from "./agreements";
import { call } from "./calls";
import { sharedFile, wordContract } from "./contracts";
import { sentences } from "./inputs";
import { app, commandLine, dashboard, pages } from "./people";
import type { Step, Story } from "./story";

/** Each comes in a usual size, and in one that is at least ten times as large. */
const STORIES: Story[] = [
  ...[0, 5, 50].map(overHttp),
  ...[20, 200].map(inLinkRoom),
  ...[0, 50].flatMap((size) => [withTools("MCP", size), withTools("A2A", size), app(size), commandLine(size)]),
  ...[5, 50].map(wordContract),
  ...[100, 1000].map(sharedFile),
  ...[20, 200].map(dashboard),
  pages(20, 0),
  pages(200, 50),
];

const POSTS_PER_ROUND = 6;
const WARMING_POSTS = 1500;

/** Counts the queries of each step, in a round of its own, since counting takes time. */
async function countQueries(server: TestServer, play: (step: Step) => Promise<void>): Promise<Map<string, number>> {
  const counts = new Map<string, number>();
  const total = async (): Promise<number> => (await metricsOf(server)).parlour_database_round_trips_total ?? NaN;
  // Reading the metrics checks the database's health, which may itself be a query.
  let idle = Infinity;
  for (let n = 0; n < 3; n++) idle = Math.min(idle, -(await total()) + (await total()));
  await play(async (name, work) => {
    const before = await total();
    const result = await work();
    counts.set(name, Math.min(counts.get(name) ?? Infinity, (await total()) - before - idle));
    return result;
  });
  return counts;
}

async function measure(server: TestServer, { rounds, prepare }: Story): Promise<Table> {
  const [play, { api, tokens }] = [await prepare(server), await openPair(server)];
  const samples = new Map<string, number[]>();
  const step: Step = async (name, work) => {
    const began = performance.now();
    const result = await work();
    samples.set(name, [...(samples.get(name) ?? []), performance.now() - began]);
    return result;
  };
  for (let round = 0; round < rounds; round++) {
    for (let n = 0; n < POSTS_PER_ROUND; n++) {
      const json = { content: sentences(400) };
      await step("a plain post", () => call(`${api}/messages`, { json, token: tokens[n % 2] }));
    }
    await play(step);
  }
  const queries = await countQueries(server, play);
  // The first third warms up.
  const medianOf = (took: number[] = []): number => percentile(took.slice(took.length / 3), 0.5);
  const post = medianOf(samples.get("a plain post"));
  return Object.fromEntries(
    Array.from(samples, ([name, took]) => [
      name,
      { ms: medianOf(took), "× a post": medianOf(took) / post, "round trips": queries.get(name) ?? 1 },
    ]),
  );
}

/** Times every feature through each interface. With words, it plays only the stories whose titles have one of them. */
export function benchWide(words: string[], show: (title: string, table: Table) => void): Promise<void> {
  const isWanted = ({ title }: Story): boolean =>
    words.length === 0 || words.some((word) => title.toLowerCase().includes(word.toLowerCase()));
  if (!STORIES.some(isWanted)) throw new Error(`The stories are: ${STORIES.map(({ title }) => title).join("; ")}.`);
  return withServer({ METRICS_PORT: "0", SIGNUP: "open" }, async (server) => {
    // Everything is compared with a post, so the post must be at its full speed from the first story on.
    const warming = await openPair(server);
    for (let n = 0; n < WARMING_POSTS; n++) await warming.say(n);
    for (const story of STORIES.filter(isWanted)) show(story.title, await measure(server, story));
  });
}
