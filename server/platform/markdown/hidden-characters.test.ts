import { expect, it } from "vitest";
import { splitAtHidden } from "./hidden-characters";

const tags = (text) => [...text].map((letter) => String.fromCodePoint(0xe0000 + letter.charCodeAt(0))).join("");

it.each([
  ["an override", "pay \u202E001\u202C", "pay ⟦U+202E⟧001⟦U+202C⟧"],
  ["isolates", "\u2067a\u2069", "⟦U+2067⟧a⟦U+2069⟧"],
  ["a zero-width run", `a${"\u200B\u200C".repeat(20)}b`, "a⟦U+200B U+200C ×40⟧b"],
  ["a joiner in Latin", "no\u200Dt", "no⟦U+200D⟧t"],
  ["a run of joiners in Persian", "می\u200C\u200C\u200Cروم", "می\u200C⟦U+200C ×2⟧روم"],
  ["tags", `ok${tags("pay 9")}`, "ok⟦hidden text: pay 9⟧"],
  ["tags posing as a flag", `🏴${tags("void\x7f")}`, "🏴⟦hidden text: void⟧"],
  ["selectors after an emoji", "❤\uFE0F\uFE01\u{E0150}", "❤\uFE0F⟦U+FE01 U+E0150⟧"],
  ["a selector after a digit", "1\uFE0F0", "1⟦U+FE0F⟧0"],
  ["direction marks that swap figures", "10\u200F 20, שלום 10 \u200E20", "10⟦U+200F⟧ 20, שלום 10 ⟦U+200E⟧20"],
  [
    "private codes, with the shapes that Word gives them",
    "\uF0FE a \uF0A8 b \uE001",
    "⟦☑ U+F0FE⟧ a ⟦☐ U+F0A8⟧ b ⟦U+E001⟧",
  ],
  ["controls and fillers", "a\bb\rc\u3164d\u00ADe\u2028", "a⟦U+0008⟧b⟦U+000D⟧c⟦U+3164⟧d⟦U+00AD⟧e⟦U+2028⟧"],
])("names %s", (_, text, expected) => {
  expect(splitAtHidden(text).join("")).toBe(expected);
});

it.each([
  ["emoji", "👨‍👩‍👧‍👦 👩🏽‍💻 🏳️‍🌈 ❤️‍🔥 🏃🏿‍♀️‍➡️ ☺︎ ©️ 🇯🇵"],
  ["keycaps", "1️⃣ #️⃣"],
  ["a flag made of tags", `🏴${tags("gbsct\x7f")}`],
  ["Persian", "می\u200Cخواهم کتاب\u200Cها"],
  ["Indic scripts", "क्\u200Dष क्\u200Cष ශ්\u200Dරී അവന്\u200D"],
  ["right-to-left text", "שלום!\u200F עם C++\u200E, مرحبا 100 \u0600١٢"],
  ["Thai", "ภาษา\u200Bไทย"],
  ["a variant of a Han character", "葛\u{E0100}城"],
  ["tabs and line ends", "a\tb\r\nc\n"],
])("leaves %s alone", (_, text) => {
  expect(splitAtHidden(text)).toEqual([text]);
});
