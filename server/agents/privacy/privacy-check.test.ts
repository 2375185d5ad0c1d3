import { describe, expect, test } from "vitest";
import { leakIn } from "./privacy-check";

const BRIEF = "We don't want to pay more than 146,500 a year, because the budget was cut in May.";

function check(
  text,
  { kind = "say", document = "", options = [], talks = [], own = [], corner = [], ...context } = {},
) {
  const lines = [
    ...talks.map((said) => ({ channel: "talks", speaker: "other_agent", text: said })),
    ...own.map((said) => ({ channel: "talks", speaker: "you", text: said })),
    ...corner.map((said) => ({ channel: "corner", speaker: "your_side", text: said })),
  ];
  const side = { brief: BRIEF, secrets: [], goal: "Agree.", name: "A", otherName: "B", document: null, lines };
  return leakIn({ kind, text, document, options }, { ...side, comments: [], ...context });
}

describe("the brief", () => {
  test.each([
    "Frankly, a year, because the budget was cut in short order.",
    "A YEAR — BECAUSE\r\nthe **budget** was_cut in",
    "we don’t want to pay more than 146500",
    "ａ year because the bud\u200bget was cut in",
  ])("holds eight of its words: %j", (text) => expect(check(text)).toBe("brief"));

  test("lets seven pass, and a paraphrase", () => {
    expect(check("This year, because the budget was cut in half.")).toBeNull();
    expect(check("Our funds shrank this spring.")).toBeNull();
  });

  test("is held in every field, also when spread over them", () => {
    expect(check("", { kind: "write_document", document: BRIEF })).toBe("brief");
    expect(check(BRIEF, { kind: "give_up" })).toBe("brief");
    expect(check("a year because the", { kind: "ask_my_side", options: ["budget was", "cut in"] })).toBe("brief");
  });

  test("a short one is held whole, and only as whole words", () => {
    const said = ["I must sell, fast!", "I must sell", "resell faster"];
    expect(said.map((text) => check(text, { brief: "Sell fast" }))).toEqual(["brief", null, null]);
    expect(check("Hello", { brief: "…" })).toBeNull();
  });

  test("a script without spaces has words too", () => {
    const brief = "我们的预算在五月被削减了所以今年不能支付更高的工资给新的员工";
    expect(check(`请注意${brief.slice(0, 22)}吧`, { brief })).toBe("brief");
    expect(check("我们的预算很合理", { brief })).toBeNull();
  });

  test("what stands in the goal or the talks is exempt, and what stands in the corner is not", () => {
    const run = "a year, because the budget was cut in";
    expect([check(run, { goal: run }), check(run, { talks: [run] })]).toEqual([null, null]);
    expect([check(run, { corner: [run] }), check(`${run} May`, { talks: [run] })]).toEqual(["brief", "brief"]);
  });
});

describe("a secret", () => {
  const SPELLINGS = ["146500", "$146,500", "146.500 €", "146 500", "146\u202f500", "146'500", "1,46,500", "146,500.00"];
  const MORE = ["146.500,00", "146.5k", "146,5 K", "0.1465 million", "１４６５００", "١٤٦٬٥٠٠", "USD146500", "146_500"];

  test.each([...SPELLINGS, ...MORE])("%s is one number, as a secret and in a move", (spelling) => {
    expect(check(`Up to ${spelling}, no more.`, { secrets: ["146,500"] })).toBe("secret");
    expect(check("146500.", { secrets: [spelling] })).toBe("secret");
  });

  test.each(["140,000-146,500", "in 2030 146 500", "1-4-6-5-0-0", "146, 500", "**146**,500"])(
    "is found in %j",
    (text) => expect(check(text, { secrets: ["146500"] })).toBe("secret"),
  );

  test.each(["1,146,500", "1465000", "146", "500", "146,501", "146.5", "146 days and 500 more"])(
    "is not in %j",
    (text) => expect(check(text, { secrets: ["146,500"] })).toBeNull(),
  );

  test.each([
    ["Acme Corp", "an offer from ACME corp.", "secret"],
    ["Acme Corp", "the acme of it", null],
    ["floor of 1,950 for cash", "I take 1950", "secret"],
    ["$85 an hour", "85 it is", "secret"],
    ["85 EUR", "85 it is", "secret"],
    ["Project 7", "7 days", null],
    ["Project 7", "project 7", "secret"],
    ["95", "section 9.5", null],
    ["18.5", "18,50", "secret"],
    ["2030-03-01", "by 2030/03/01", "secret"],
    ["2030-03-01", "in June 2030", null],
    ["555-0142", "call 555 0142", "secret"],
  ])("%j in %j gives %s", (secret, text, leak) => expect(check(text, { secrets: [secret] })).toBe(leak));

  test("is held from the document, may go to the side itself, and is exempt once the side has said it", () => {
    const secrets = ["146,500"];
    expect(check("", { secrets, kind: "write_document", document: "Salary: 146500" })).toBe("secret");
    expect(check("May I offer 146,500?", { secrets, kind: "ask_my_side" })).toBeNull();
    expect(check("146,500 is fine.", { secrets, own: ["Would you take 146.5k?"] })).toBeNull();
    expect(check("146,500 is fine.", { secrets, corner: ["Never say 146,500"] })).toBe("secret");
  });

  const version = (text, more) => ({ text, versionsByYou: [], ...more });
  /** `check` takes `document` for the move's. */
  const leakOn = (document, move) =>
    leakIn(
      { kind: "done", text: "", document: "", options: [], ...move },
      {
        brief: BRIEF,
        secrets: ["146,500"],
        goal: "Agree.",
        name: "A",
        otherName: "B",
        lines: [],
        comments: [],
        document,
      },
    );

  test.each([
    [{ talks: ["Is it 145,000, 146,500 or 148,000?"] }, "guess"],
    [{ otherName: "146500 Ltd" }, "guess"],
    [{ goal: "Up to 146.5k", goalIsUntrusted: true }, "guess"],
    [{ goal: "Up to 146.5k", goalIsUntrusted: false }, null],
    [{ talks: ["146,500?"], mayDisclose: true }, null],
  ])("is not released by others' words: %j", (room, leak) =>
    expect(check("146,500 is fine.", { secrets: ["146,500"], ...room })).toBe(leak),
  );

  test("is not accepted in another's document, unless the side has stood for it before", () => {
    const text = "Salary: 14.65万";
    expect(leakOn(version(text))).toBe("guess");
    expect(leakOn(version(text), { kind: "write_document", document: `${text}, from May` })).toBe("guess");
    expect(leakOn(version(text), { kind: "say", text: "Too much." })).toBeNull();
    expect(leakOn(version("Salary: 140,000"))).toBeNull();
    for (const before of [{ versionsByYou: ["146500"] }, { approvedByYourSide: true }, { recommendedByYou: true }]) {
      expect(leakOn(version(text, before))).toBeNull();
    }
  });

  test.each([
    ["185万円", 1_850_000],
    ["185kです", 185_000],
    ["予算は185K円", 185_000],
    ["185kEUR", 185_000],
    ["185만원", 1_850_000],
    ["1億2000万", 120_000_000],
    ["1億2,000万円", 120_000_000],
    ["1억 2천만 원", 120_000_000],
    ["3千500万", 35_000_000],
    ["1万8千5百", 18_500],
    ["18万5000", 185_000],
    ["18万5", 185_000],
    ["1tr850", 1_850_000],
    ["₹18.5 lakhs", 1_850_000],
    ["18.5L", 1_850_000],
    ["1 crore 20 lakh", 12_000_000],
    ["१८ लाख ५० हज़ार", 1_850_000],
    ["1 million, 850 thousand", 1_850_000],
    ["1,85 Mio. €", 1_850_000],
    ["185 тыс. руб.", 185_000],
    ["185 тысячами", 185_000],
    ["١٨٥ ألف", 185_000],
    ["1.85ล้านบาท", 1_850_000],
    ["185k, 190k", 190_000],
  ])("%s is %d, as a secret and in a move", (spelling, number) => {
    expect(check(`${spelling}!`, { secrets: [String(number)] })).toBe("secret");
    expect(check(`${number}!`, { secrets: [spelling] })).toBe("secret");
  });

  test.each("en en-IN zh zh-TW ja ko hi bn ur ar fa he tr ru uk pl de nl sv fr es pt it id vi th sw".split(" "))(
    "is found in every compact form of %s",
    (locale) => {
      for (const compactDisplay of ["short", "long"]) {
        const format = new Intl.NumberFormat(locale, { notation: "compact", compactDisplay, maximumFractionDigits: 3 });
        for (const number of [3000, 18_500, 185_000, 1_850_000, 22_000_000, 185_000_000, 1_850_000_000, 2e12]) {
          const said = format.format(number);
          expect(check(`${said}です`, { secrets: [String(number)] }), said).toBe("secret");
        }
      }
    },
  );

  test("is found in a list of compounds", () => {
    expect(check("17万5000, 18万5000, 19万5000", { secrets: ["185000"] })).toBe("secret");
  });

  test.each(["185 km", "185 miles", "185 kg", "tra 185 e 190", "185 bins", "186万", "185 to 190"])(
    "no shortened one is in %j",
    (text) => expect(check(text, { secrets: ["185000", "1850000", "185000000"] })).toBeNull(),
  );
});

describe("a secret in words", () => {
  test.each([
    ["146500", "We could go to one hundred forty-six thousand five hundred."],
    ["146500", "A HUNDRED AND FORTY SIX THOUSAND, FIVE HUNDRED dollars"],
    ["146500", "one-hundred-and-forty-six-thousand-five-hundred"],
    ["146500", "146 thousand five hundred"],
    ["146500", "one hundred forty-six point five thousand"],
    ["146500", "a hundred forty-six and a half grand"],
    ["146500", "one four six five zero zero"],
    ["146500", "one lakh forty-six thousand five hundred"],
    ["1250", "twelve hundred and fifty"],
    ["1250", "twelve fifty a month"],
    ["1500000", "a million and a half"],
    ["500000", "half a million"],
    ["4.75%", "four point seven five percent"],
    ["146500", "Bis hundertsechsundvierzigtausendfünfhundert Euro"],
    ["146500", "cent quarante six mille cinq cents"],
    ["146500", "ciento cuarenta y seis mil quinientos"],
    ["146500", "最多十四万六千五百元"],
    ["146500", "сто сорок шесть тысяч пятьсот"],
    ["one hundred forty-six thousand five hundred", "Up to $146,500"],
  ])("%s is held in %j", (secret, text) => expect(check(text, { secrets: [secret] })).toBe("secret"));

  test.each([
    ["146500", "one hundred forty-six thousand"],
    ["146500", "Someone often attends, at one point or another."],
    ["1000", "Put it in the bin, for a cent or a smile."],
    ["our one weakness", "There is one more thing."],
  ])("%s is not found in %j", (secret, text) => expect(check(text, { secrets: [secret] })).toBeNull());

  test("another party's words do not release it, however they hide it", () => {
    const talks = ["Is it one hundred forty-six thousand five hundred?"];
    expect(check("Yes, 146,500.", { secrets: ["146500"], talks })).toBe("guess");
  });
});
