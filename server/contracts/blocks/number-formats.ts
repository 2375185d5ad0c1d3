// The formats have Word's names for them.

type Format = (value: number) => string | undefined;

/** After z, Word goes on with aa, bb and cc. It starts afresh after 30 rounds. */
function repeating(alphabet: string): Format {
  const letters = Array.from(alphabet);
  return (value) => letters[(value - 1) % letters.length]?.repeat((Math.floor((value - 1) / letters.length) % 30) + 1);
}

const cycling =
  (alphabet: string): Format =>
  (value) =>
    alphabet[(value - 1) % alphabet.length];
const listed =
  (alphabet: string): Format =>
  (value) =>
    alphabet[value - 1];
const counted =
  (first: number, count: number): Format =>
  (value) =>
    value <= count ? String.fromCodePoint(first + value - 1) : undefined;
const inDigits =
  (digits: string): Format =>
  (value) =>
    `${value}`.replace(/\d/g, (digit) => digits[Number(digit)] ?? "");

/** Writes each decimal place from a list of its own, which begins with the ones. */
function byPlaces(...places: string[][]): Format {
  return (value) => {
    const digits = Array.from(`${value}`, Number).reverse();
    if (digits.length > places.length) return undefined;
    return digits.reduce((written, digit, place) => (places[place]?.[digit - 1] ?? "") + written, "");
  };
}

const romanPlace = ([one = "", five = "", ten = ""]: string): string[] =>
  ["1", "11", "111", "15", "5", "51", "511", "5111", "1X"].map((shape) =>
    shape.replaceAll("X", ten).replaceAll("1", one).replaceAll("5", five),
  );
const roman = byPlaces(...["IVX", "XLC", "CDM"].map(romanPlace), ["M", "MM", "MMM"]);
const hebrew = byPlaces(Array.from("אבגדהוזחט"), Array.from("יכלמנסעפצ"), "ק ר ש ת תק תר תש תת תתק".split(" "));

/** Counts as 二十一 does. Chinese marks a skipped place with a zero, and legal numerals never leave out a one. */
function counting(digits: string, units: string, { isChinese = false, isLegal = false } = {}): Format {
  return (value) => {
    if (value > 9999) return undefined;
    const places = Array.from(`${value}`, (digit, index) => {
      const unit = units[`${value}`.length - index - 2] ?? "";
      if (digit === "0") return isChinese ? "零" : "";
      const omitsOne = digit === "1" && unit && !isLegal && (!isChinese || value < 20);
      return (omitsOne ? "" : (digits[Number(digit) - 1] ?? "")) + unit;
    });
    return places.join("").replace(/零+/g, "零").replace(/零$/, "");
  };
}

const ONES =
  "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split(
    " ",
  );
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const ORDINALS: Record<string, string> = {
  one: "first",
  two: "second",
  three: "third",
  five: "fifth",
  eight: "eighth",
  nine: "ninth",
  twelve: "twelfth",
};

function inWords(value: number): string | undefined {
  if (value < 20) return ONES[value - 1];
  if (value < 100) return [TENS[Math.floor(value / 10) - 2], inWords(value % 10)].filter(Boolean).join("-");
  return value < 1000
    ? [inWords(Math.floor(value / 100)), "hundred", inWords(value % 100)].join(" ").trim()
    : undefined;
}

const capitalized = (words: string | undefined): string | undefined =>
  words?.replace(/^./, (first) => first.toUpperCase());
const ordinalOf = (word: string): string => ORDINALS[word] ?? `${word.replace(/y$/, "ie")}th`;
const suffixOf = (value: number): string =>
  (Math.floor(value / 10) % 10 === 1 ? undefined : ["st", "nd", "rd"][(value % 10) - 1]) ?? "th";

const LATIN = "abcdefghijklmnopqrstuvwxyz";
const RUSSIAN = "абвгдежзиклмнопрстуфхцчшщыэюя";
const HAN = "一二三四五六七八九";
const chinese = counting(HAN, "十百千", { isChinese: true });
const hanDigits = inDigits(`〇${HAN}`);
const fullWidth = inDigits("０１２３４５６７８９");
const circled = counted(0x2460, 20);

const FORMATS = new Map<string, Format>(
  Object.entries({
    decimal: String,
    decimalHalfWidth: String,
    decimalZero: (value) => `${value}`.padStart(2, "0"),
    lowerLetter: repeating(LATIN),
    upperLetter: repeating(LATIN.toUpperCase()),
    lowerRoman: (value) => roman(value)?.toLowerCase(),
    upperRoman: roman,
    ordinal: (value) => `${value}${suffixOf(value)}`,
    cardinalText: (value) => capitalized(inWords(value)),
    ordinalText: (value) => capitalized(inWords(value)?.replace(/[a-z]+$/, ordinalOf)),
    numberInDash: (value) => `- ${value} -`,
    hex: (value) => value.toString(16).toUpperCase(),
    chicago: repeating("*†‡§"),
    russianLower: repeating(RUSSIAN),
    russianUpper: repeating(RUSSIAN.toUpperCase()),
    lowerGreek: repeating("αβγδεζηθικλμνξοπρστυφχψω"),
    upperGreek: repeating("ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ"),
    decimalFullWidth: fullWidth,
    decimalFullWidth2: fullWidth,
    decimalEnclosedCircle: circled,
    decimalEnclosedCircleChinese: circled,
    decimalEnclosedParen: counted(0x2474, 20),
    decimalEnclosedFullstop: counted(0x2488, 20),
    ideographEnclosedCircle: counted(0x3220, 10),
    ideographDigital: hanDigits,
    japaneseDigitalTenThousand: hanDigits,
    taiwaneseDigital: inDigits(`○${HAN}`),
    ideographTraditional: listed("甲乙丙丁戊己庚辛壬癸"),
    ideographZodiac: listed("子丑寅卯辰巳午未申酉戌亥"),
    chineseCounting: chinese,
    chineseCountingThousand: chinese,
    taiwaneseCounting: chinese,
    taiwaneseCountingThousand: chinese,
    chineseLegalSimplified: counting("壹贰叁肆伍陆柒捌玖", "拾佰仟", { isChinese: true, isLegal: true }),
    ideographLegalTraditional: counting("壹貳參肆伍陸柒捌玖", "拾佰仟", { isChinese: true, isLegal: true }),
    japaneseCounting: counting(HAN, "十百千"),
    japaneseLegal: counting("壱弐参四伍六七八九", "拾百阡", { isLegal: true }),
    aiueo: cycling("ｱｲｳｴｵｶｷｸｹｺｻｼｽｾｿﾀﾁﾂﾃﾄﾅﾆﾇﾈﾉﾊﾋﾌﾍﾎﾏﾐﾑﾒﾓﾔﾕﾖﾗﾘﾙﾚﾛﾜｦﾝ"),
    aiueoFullWidth: cycling(
      "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲン",
    ),
    iroha: cycling("ｲﾛﾊﾆﾎﾍﾄﾁﾘﾇﾙｦﾜｶﾖﾀﾚｿﾂﾈﾅﾗﾑｳヰﾉｵｸﾔﾏｹﾌｺｴﾃｱｻｷﾕﾒﾐｼヱﾋﾓｾｽﾝ"),
    irohaFullWidth: cycling(
      "イロハニホヘトチリヌルヲワカヨタレソツネナラムウヰノオクヤマケフコエテアサキユメミシヱヒモセスン",
    ),
    ganada: cycling("가나다라마바사아자차카타파하"),
    chosung: cycling("ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ"),
    koreanDigital: inDigits("영일이삼사오육칠팔구"),
    koreanDigital2: inDigits(`零${HAN}`),
    koreanCounting: counting("일이삼사오육칠팔구", "십백천"),
    koreanLegal: byPlaces(
      "하나 둘 셋 넷 다섯 여섯 일곱 여덟 아홉".split(" "),
      "열 스물 서른 마흔 쉰 예순 일흔 여든 아흔".split(" "),
    ),
    hebrew1: (value) => hebrew(value)?.replace(/יה$/, "טו").replace(/יו$/, "טז"),
    hebrew2: (value) =>
      "ת".repeat(Math.floor((value - 1) / 22) % 30) + "אבגדהוזחטיכלמנסעפצקרשת".charAt((value - 1) % 22),
    arabicAlpha: repeating("أبتثجحخدذرزسشصضطظعغفقكلمنهوي"),
    arabicAbjad: repeating("أبجدهوزحطيكلمنسعفصقرشتثخذضظغ"),
    hindiNumbers: inDigits("०१२३४५६७८९"),
    hindiVowels: counted(0x915, 37),
    hindiConsonants: counted(0x905, 16),
    thaiNumbers: inDigits("๐๑๒๓๔๕๖๗๘๙"),
    thaiLetters: repeating("กขคงจฉชซฌญฎฏฐฑฒณดตถทธนบปผฝพฟภมยรลวศษสหฬอฮ"),
    none: () => "",
  } satisfies Record<string, Format>),
);

export const isKnownFormat = (format: string): boolean => FORMATS.has(format);

/** Gives plain digits where the format is unknown, or cannot write the number. */
export function formatNumber(value: number, format: string): string {
  const isWritable = value > 0 || format === "decimalZero" || format === "none";
  return (isWritable ? FORMATS.get(format)?.(value) : undefined) ?? `${value}`;
}
