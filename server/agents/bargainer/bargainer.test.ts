import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { rank, STRATEGIES } from "../../../bench/bargain/field";
import { OPPONENTS } from "../../../bench/bargain/opponents";
import { play, playGroup } from "../../../bench/bargain/play";
import {
  generateMeetings,
  generateMenus,
  generatePrices,
  generateProblems,
  pick,
  seeded,
} from "../../../bench/bargain/problems";
import { fillText, plainTemplate } from "../../room/terms/term-text";
import { checkValues, numberAt, stepsTo } from "../../room/terms/terms";
import { checkMandate, worthOf } from "./mandate";
import { mandateSchema } from "./mandate.inputs";
import { nextMove } from "./next-move";
import { mean } from "./stakes";
import { plainQuestion, plainSentence } from "./wording";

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

const FEES = {
  terms: [
    { key: "fee", min: 10_000, max: 20_000, step: 250 },
    { key: "days", min: 14, max: 60, step: 1 },
    { key: "months", min: 12, max: 36, step: 12 },
    { key: "cap", min: 3, max: 24, step: 3 },
  ],
  mandates: [
    {
      fee: { want: "low", target: 14_000, limit: 17_000, weight: 3 },
      days: { want: "high", limit: 30 },
      months: { want: "low", limit: 24 },
      cap: { want: "high", limit: 12 },
    },
    {
      fee: { want: "high", target: 18_500, limit: 15_500, weight: 3 },
      days: { want: "low", limit: 45 },
      months: { want: "high", limit: 24, weight: 2 },
      cap: { want: "low", limit: 18 },
    },
  ],
};

/** The keys of the numbers on which an offer gives more than the one before it asked. */
const overbids = (mandate, asked, values) =>
  Object.keys(mandate).filter((key) => {
    const { want } = mandate[key];
    return want && (want === "low" ? values[key] > asked[key] : values[key] < asked[key]);
  });
const onRent = (limit) => talksOf([], { mandate: { rent: { want: "low", target: 1150, limit } } });

describe("whatever was offered before", () => {
  const problems = generateProblems(11, 120, true);
  /** Checks its move after random offers by any of these parties, under random settings. */
  function forAnyTalks(names, check) {
    const property = fc.property(fc.constantFrom(...problems), fc.nat(1e6), ({ terms, mandates: [mandate] }, seed) => {
      checkMandate(terms, mandateSchema.parse(mandate));
      const dice = seeded(seed);
      const any = (term) => (term.options ? pick(dice, term.options) : numberAt(term, dice(stepsTo(term, term.max))));
      const offers = Array.from({ length: dice(90) }, () => ({
        by: pick(dice, names),
        byPerson: dice(9) === 0,
        values: Object.fromEntries(terms.map((term) => [term.key, any(term)])),
      }));
      const settings = { mandateSince: dice(1) * dice(30), goOns: [dice(60)], offersLeft: dice(1) ? dice(9) : null };
      const talks = { terms, mandate, me: "me", offers, ...settings };
      check(talks, nextMove(talks));
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  }

  test.each([[["me", "a"]], [["me", "me", "a", "b"]]])("it passes no limit, among %j", (names) => {
    forAnyTalks(names, ({ terms, mandate, offers, offersLeft }, move) => {
      if (move.kind === "offer") expect(worthOf(terms, mandate, checkValues(terms, move.values))).not.toBeNull();
      if (move.kind === "accept") expect(worthOf(terms, mandate, offers.at(-1).values)).not.toBeNull();
      if (offersLeft === 0) expect(move.kind).not.toBe("offer");
    });
  });

  test("it offers on no number more than the other side asks", () => {
    forAnyTalks(["me", "a"], ({ mandate, offers }, move) => {
      const asked = offers.findLast(({ by }) => by === "a");
      if (asked && move.kind === "offer") expect(overbids(mandate, asked.values, move.values)).toEqual([]);
    });
  });
});

describe("the bargainer", () => {
  test.each(Object.entries({ ...OPPONENTS, "is a bargainer": nextMove }))(
    "neither passes a limit nor gives more than is asked, against one who %s",
    (_, opponent) => {
      for (const problem of [FEES, ...generateProblems(12, 8, true)]) {
        const { offers, breaches } = play(problem, opponent, false);
        const excess = offers.flatMap(({ by, values }, at) =>
          by === "0" ? overbids(problem.mandates[0], offers[at - 1].values, values) : [],
        );
        expect([breaches, excess]).toEqual([0, []]);
      }
    },
  );

  test.each([true, false])("finds the one value of a tight term, without going to all its limits", (opens) => {
    const { deal } = play(FEES, nextMove, opens);
    expect(deal.months).toBe(24);
    for (const each of FEES.mandates) expect(worthOf(FEES.terms, each, deal)).toBeGreaterThan(0);
  });

  test("agrees with itself where a deal exists, and stops where none does", () => {
    const deals = (problems) => problems.filter((problem) => play(problem, nextMove, true).deal).length;
    expect(deals(generateProblems(13, 24, true))).toBeGreaterThanOrEqual(21);
    expect(deals(generateProblems(14, 6, false))).toBe(0);
  });

  test.each([1400, 1390, 1350])("finds the overlap with a bargainer whose floor is %d", (limit) => {
    const mandates = [onRent(1400).mandate, { rent: { want: "high", target: 1600, limit } }];
    expect(play({ terms: [rent], mandates }, nextMove, true).deal.rent).toBeGreaterThanOrEqual(limit);
  });

  test.each(Object.entries(STRATEGIES))("gets a good deal from %s", (_, strategy) => {
    const worths = generateMenus(16, 4).map((problem) => {
      const opponent = strategy(rank(problem.terms, problem.mandates[1]), seeded(1));
      const { deal } = play(problem, opponent, true, { maxOffers: 80, isTold: true });
      return worthOf(problem.terms, problem.mandates[0], deal);
    });
    expect(mean(worths)).toBeGreaterThan(0.6);
  });

  test("finds the date that suits four parties within 12 versions", () => {
    const dice = seeded(17);
    for (const meeting of generateMeetings(17, 100)) {
      const { deal, offers } = playGroup(meeting, dice);
      expect([deal !== undefined, offers.length <= 12]).toEqual([true, true]);
    }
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
    [1700, ["rent"]],
    [1400, []],
  ])("keeps its reserve from one who stays at %d, and asks its person", (amount, keys) => {
    const { move, rents } = haggle(() => [offer("them", amount)], onRent(1400));
    expect(move).toEqual({ kind: "stop", cause: "stalled", keys });
    expect(Math.max(...rents)).toBeLessThanOrEqual(1150 + 0.75 * 250);
    expect(Math.max(...rents.map((one) => rents.filter((other) => other === one).length))).toBeLessThan(15);
  });

  test.each([1270, 1330, 1400, 1460])("keeps its reserve below %d from one who comes to rest at 1500", (limit) => {
    for (const step of [10, 20, 50, 100, 300]) {
      const { move, rents } = haggle((round) => [offer("them", Math.max(1500, 1800 - step * round))], onRent(limit));
      expect(move.kind).toBe("stop");
      expect(Math.max(...rents)).toBeLessThanOrEqual(1150 + 0.75 * (limit - 1150));
    }
  });

  test("answers each of a person's concessions, and soon takes a fair offer at which they rest", () => {
    const { move, rents } = haggle((round) => [offer("them", Math.max(1300, 1700 - 100 * round))], onRent(1400));
    expect(new Set(rents.slice(0, 5)).size).toBe(5);
    expect(rents).toEqual(rents.toSorted((a, b) => a - b));
    expect([move.kind, rents.length < 15]).toEqual(["accept", true]);
  });

  test("accepts what it has offered itself", () => {
    expect(nextMove(talksOf([offer("me", 1250), offer("them", 1250)]))).toEqual({ kind: "accept" });
  });

  test.each([{ offersLeft: 0 }, { offersThatFit: 0 }, { timeLeft: 0 }])("settles when %j is left", (end) => {
    const offers = [offer("them", 1400), offer("me", 1150), offer("them", 1300)];
    expect([nextMove(talksOf(offers)).kind, nextMove(talksOf(offers, end)).kind]).toEqual(["offer", "accept"]);
  });

  test.each([8, 12, 21])("agrees with itself on a price within %d offers", (maxOffers) => {
    for (const problem of generatePrices(18, 5)) {
      expect(play(problem, nextMove, true, { maxOffers, isTold: true }).deal).toBeDefined();
    }
  });

  test("makes the same early offers for limits that are near each other", () => {
    const early = (limit) => {
      const talks = talksOf([], { mandate: { rent: { ...mandate.rent, limit } } });
      return haggle((round) => [offer("them", 1800 - 10 * round)], talks).rents.slice(0, 8);
    };
    expect(new Set(early(1350)).size).toBeGreaterThan(1);
    expect(early(1420)).toEqual(early(1350));
  });

  test("takes neither two parties' difference nor a run of offers for a concession", () => {
    const alone = haggle(() => [offer("a", 1800)]);
    for (const round of [[offer("a", 1800), offer("b", 1500)], Array(5).fill(offer("a", 1800))]) {
      expect(Math.max(...haggle(() => round).rents)).toBeLessThanOrEqual(Math.max(...alone.rents));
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

  test("takes an offer that a new mandate lets in, or asks for it again if its own offer stands", () => {
    const offers = [offer("them", 1500), offer("me", 1300), offer("them", 1500)];
    const changed = (all) => ({ ...onRent(1510), offers: all, mandateSince: all.length, goOns: [all.length] });
    expect(nextMove(changed(offers))).toEqual({ kind: "accept" });
    expect(nextMove(changed([...offers, offer("me", 1300)])).values.rent).toBe(1500);
    expect(nextMove({ ...changed(offers), goOns: [] }).kind).toBe("offer");
  });

  test("takes back nothing in talks that it began at a faster pace", () => {
    const offers = [1150, 1200, 1280, 1350].flatMap((ours, at) => [offer("me", ours), offer("them", 1700 - 50 * at)]);
    const { rents } = haggle((round) => (round > 0 ? [offer("them", 1550)] : []), talksOf(offers));
    expect(new Set(rents.slice(3))).toEqual(new Set([1350]));
  });
});

describe("its plain words", () => {
  const { values } = offer("me", 1200);

  test("name an offer, and keep the cause of a stop for its person", () => {
    const say = (offers, move) => plainSentence(talksOf(offers), move);
    expect(say([], { kind: "offer", values })).toBe("I offer rent at 1200 EUR and start at 1 March.");
    expect(say([offer("me", 1150)], { kind: "offer", values })).toMatch(/^I now offer rent at 1200 EUR, and the rest/);
    expect(say([offer("them", 1250)], { kind: "accept" })).toBe("I can accept rent at 1250 EUR and start at 1 March.");
    const stop = { kind: "stop", cause: "stalled", keys: ["rent"] };
    expect(say([], stop)).toBe(say([], { kind: "stop", cause: "too_long", keys: [] }));
    expect(plainQuestion(stop)).toContain("past your limit on rent");
  });

  test("fill in the server's own text", () => {
    const text = fillText(terms, plainTemplate(terms), values);
    expect(text).toBe("The parties agree on these terms.\n\n- rent: 1200 EUR\n- start: 1 March\n");
  });
});
