import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { OPPONENTS } from "../../../bench/bargain/opponents";
import { play } from "../../../bench/bargain/play";
import { generatePrices, generateProblems, pick, seeded } from "../../../bench/bargain/problems";
import { fillText, plainTemplate } from "../../room/terms/term-text";
import { checkValues, numberAt, stepsTo } from "../../room/terms/terms";
import { checkMandate, mandateSchema, worthOf } from "./mandate";
import { nextMove } from "./next-move";
import { isPlainText, plainQuestion, plainSentence } from "./wording";

const rent = { key: "rent", unit: "EUR", min: 900, max: 1800, step: 10 };
const terms = [rent, { key: "start", options: ["1 March", "15 March", "constructor"] }];
const mandate = {
  rent: { want: "low", target: 1150, limit: 1400, weight: 3 },
  start: { scores: { "1 March": 1, "15 March": 0.6 } },
};
const offer = (by, amount, more = {}) => ({ by, values: { rent: amount, start: "1 March" }, ...more });
const talksOf = (offers, more = {}) => ({ terms, mandate, me: "me", offers, ...more });

/** Answers the other parties' offers, round by round, until it does something other than offer. */
function haggle(theirs, talks = talksOf([])) {
  const offers = [...talks.offers];
  for (let round = 0; ; round++) {
    offers.push(...theirs(round));
    const move = nextMove({ ...talks, offers });
    const rents = offers.filter(({ by }) => by === "me").map(({ values }) => values.rent);
    if (move.kind !== "offer") return { move, offers, rents };
    offers.push({ by: "me", values: move.values });
  }
}

describe("a mandate", () => {
  test.each([
    [{ pets: { want: "low" } }, "mandate.pets"],
    [{ rent: { limit: 1400 } }, "mandate.rent.want"],
    [{ rent: { want: "low", limit: 2000 } }, "mandate.rent.limit"],
    [{ rent: { want: "low", target: 1500, limit: 1400 } }, "mandate.rent.target"],
    [{ rent: { want: "low", scores: {} } }, "mandate.rent.scores"],
    [{ start: { want: "low" } }, "mandate.start.want"],
    [{ start: { scores: {} } }, "mandate.start.scores"],
    [{ start: { scores: { "2 March": 1 } } }, "mandate.start.scores"],
  ])("%j is refused by name", (input, field) => {
    const refusal = expect.objectContaining({ reason: "invalid_request", details: { field } });
    expect(() => checkMandate(terms, mandateSchema.parse(input))).toThrow(refusal);
  });

  test.each([
    [1150, "1 March", 1],
    [900, "15 March", 0.9],
    [1300, "1 March", 0.55],
    [1400, "15 March", 0.15],
    [1410, "1 March", null],
    [1150, "constructor", null],
  ])("values %d from %s at %s", (amount, start, worth) => {
    expect(worthOf(terms, mandate, { rent: amount, start })).toEqual(worth && expect.closeTo(worth));
  });
});

describe("the bargainer", () => {
  test("never passes a limit, whatever was offered before and by whom", () => {
    const problems = generateProblems(11, 120, true);
    const property = fc.property(fc.constantFrom(...problems), fc.nat(1e6), ({ terms, mandates: [mandate] }, seed) => {
      checkMandate(terms, mandateSchema.parse(mandate));
      const dice = seeded(seed);
      const any = (term) => (term.options ? pick(dice, term.options) : numberAt(term, dice(stepsTo(term, term.max))));
      const offers = Array.from({ length: dice(60) }, () => ({
        by: pick(dice, ["me", "me", "a", "b"].slice(0, 3 + (seed % 2))),
        byPerson: dice(9) === 0,
        values: Object.fromEntries(terms.map((term) => [term.key, any(term)])),
      }));
      const move = nextMove({ terms, mandate, me: "me", offers, mandateSince: dice(1) * dice(30), goOns: [dice(60)] });
      if (move.kind === "offer") expect(worthOf(terms, mandate, checkValues(terms, move.values))).not.toBeNull();
      if (move.kind === "accept") expect(worthOf(terms, mandate, offers.at(-1).values)).not.toBeNull();
    });
    fc.assert(property, { seed: 1, numRuns: 400 });
  });

  test.each(Object.entries(OPPONENTS))("keeps its limits against one who %s", (_, opponent) => {
    for (const problem of generateProblems(12, 12, true)) expect(play(problem, opponent, true).breaches).toBe(0);
  });

  test("agrees with itself where a deal exists, and stops where none does", () => {
    const deals = (problems) => problems.filter((problem) => play(problem, nextMove, true).deal).length;
    expect(deals(generateProblems(13, 60, true))).toBeGreaterThanOrEqual(57);
    expect(deals(generateProblems(14, 12, false))).toBe(0);
  });

  test("trades what is cheap to it for what is dear to them", () => {
    const two = ["a", "b"].map((key) => ({ key, min: 0, max: 100, step: 1 }));
    const side = (want, a, b) => ({ a: { want, weight: a }, b: { want, weight: b } });
    const { deal } = play({ terms: two, mandates: [side("high", 4, 1), side("low", 1, 4)] }, nextMove, true);
    expect(deal.a).toBeGreaterThanOrEqual(90);
    expect(deal.b).toBeLessThanOrEqual(10);
  });

  test("takes more than half from a soft opponent", () => {
    for (const problem of generatePrices(15, 10)) {
      const { deal } = play(problem, OPPONENTS["concedes fast"], true);
      const [ours, theirs] = problem.mandates.map((one) => worthOf(problem.terms, one, deal));
      expect(ours).toBeGreaterThan(theirs);
    }
  });

  test.each([
    [1700, { cause: "out_of_reach", keys: ["rent"] }],
    [1400, { cause: "poor_offer", keys: [] }],
  ])("holds its ground against one who stays at %d, and asks its person", (amount, stop) => {
    const { move, rents } = haggle(() => [offer("them", amount)]);
    expect(move).toEqual({ kind: "stop", ...stop });
    expect(Math.max(...rents)).toBeLessThan(1275);
  });

  test("makes the same early offers for limits that are near each other", () => {
    const early = (limit) => {
      const talks = talksOf([], { mandate: { rent: { ...mandate.rent, limit } } });
      return haggle((round) => [offer("them", 1800 - 10 * round)], talks).rents.slice(0, 8);
    };
    expect(new Set(early(1350)).size).toBeGreaterThan(3);
    expect(early(1420)).toEqual(early(1350));
  });

  test("takes neither two parties' difference nor a run of offers for a concession", () => {
    const alone = haggle(() => [offer("a", 1800)]);
    for (const round of [[offer("a", 1800), offer("b", 1500)], Array(5).fill(offer("a", 1800))]) {
      expect(Math.max(...haggle(() => round).rents)).toBe(Math.max(...alone.rents));
    }
    expect(nextMove(talksOf([offer("me", 1150)]))).toEqual({ kind: "wait" });
  });

  test("gives a little more when told to go on, and then asks again", () => {
    const first = haggle(() => [offer("them", 1700)]);
    const talks = talksOf(first.offers, { goOns: [first.offers.length] });
    const second = haggle((round) => (round > 0 ? [offer("them", 1700)] : []), talks);
    expect(second.rents.at(-1)).toBeGreaterThan(first.rents.at(-1));
    expect(second.move.kind).toBe("stop");
  });

  test("replaces its standing offer when a new mandate forbids it, but never its person's", () => {
    const changed = { mandate: { rent: { want: "low", limit: 1200 } }, mandateSince: 1 };
    expect(nextMove(talksOf([offer("me", 1300)], changed)).values.rent).toBeLessThan(1200);
    expect(nextMove(talksOf([offer("me", 1300, { byPerson: true })], changed))).toEqual({ kind: "wait" });
  });

  test("goes on from an offer that its person wrote", () => {
    const offers = [offer("me", 1300, { byPerson: true }), offer("them", 1600)];
    expect(nextMove(talksOf(offers)).values.rent).toBe(1300);
  });
});

describe("its plain words", () => {
  const { values } = offer("me", 1200);

  test("name an offer, and keep the cause of a stop for its person", () => {
    const say = (offers, move) => plainSentence(talksOf(offers), move);
    expect(say([], { kind: "offer", values })).toBe("I offer rent at 1200 EUR and start at 1 March.");
    expect(say([offer("me", 1150)], { kind: "offer", values })).toMatch(/^I now offer rent at 1200 EUR, and the rest/);
    expect(say([offer("them", 1250)], { kind: "accept" })).toBe("I can accept rent at 1250 EUR and start at 1 March.");
    const stop = { kind: "stop", cause: "out_of_reach", keys: ["rent"] };
    expect(say([], stop)).toBe(say([], { kind: "stop", cause: "poor_offer", keys: [] }));
    expect(plainQuestion(stop)).toContain("past your limit on rent");
  });

  test("know the server's own text from one with another clause or value", () => {
    const text = fillText(terms, plainTemplate(terms), values);
    expect(text).toBe("The parties agree on these terms.\n\n- rent: 1200 EUR\n- start: 1 March\n");
    expect(isPlainText(terms, values, text)).toBe(true);
    expect(isPlainText(terms, values, `${text}The tenant pays for the roof.`)).toBe(false);
    expect(isPlainText(terms, { ...values, rent: 1210 }, text)).toBe(false);
  });
});
