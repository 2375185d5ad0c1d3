import { createRequire } from "node:module";
import { dirname } from "node:path";

// The typesetter brings a font for Latin, Greek, Cyrillic and Hebrew, and Parlour brings Arabic and Devanagari.
// Fonts for Chinese, Japanese and Korean are too large to ship, so they come from the system or from a setting.

const require = createRequire(import.meta.url);

export function shippedFontFolders(): string[] {
  return [
    require.resolve("@expo-google-fonts/noto-naskh-arabic/package.json"),
    require.resolve("@expo-google-fonts/noto-serif-devanagari/package.json"),
  ].map((file) => dirname(file));
}

/** The first that fits decides. Japanese and Korean also use Chinese characters, which each draws in its own way. */
const LANGUAGES = [
  { language: "ja", script: /[\p{sc=Hiragana}\p{sc=Katakana}]/gu, share: 0.05 },
  { language: "ko", script: /\p{sc=Hangul}/gu, share: 0.1 },
  { language: "zh", script: /\p{sc=Han}/gu, share: 0.2 },
  { language: "ar", script: /\p{sc=Arabic}/gu, share: 0.4 },
  { language: "he", script: /\p{sc=Hebrew}/gu, share: 0.4 },
];
const UNDETERMINED = "und";
const REGIONS: Record<string, string> = { ja: "JP", ko: "KR" };

/** The language that a text's script suggests, for its line breaks and fonts, and for a screen reader. */
export function languageOf(text: string): string {
  const found = LANGUAGES.find(({ script, share }) => (text.match(script)?.length ?? 0) > share * text.length);
  return found?.language ?? UNDETERMINED;
}

/** The families to try, in order. After them, the typesetter takes any font that has the character. */
export function fontsFor(language: string): string[] {
  const region = REGIONS[language] ?? "SC";
  return [
    "Libertinus Serif",
    "Noto Naskh Arabic",
    "Noto Serif Devanagari",
    `Noto Serif CJK ${region}`,
    `Noto Sans CJK ${region}`,
    // This one comes with the typesetter, and has the check boxes.
    "DejaVu Sans Mono",
  ];
}
