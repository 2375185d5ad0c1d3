import { expect, test } from "vitest";
import { directionOf, sharedDirectionOf } from "./direction";

test.each([
  ["API جاهزة للاستخدام من يوم الاثنين", "rtl"],
  ["Dana, המחיר הוא 450 לחודש", "rtl"],
  ["https://example.com/a/very/long/address/of/a/page راجع هذا", "rtl"],
  ["שלום is how they greeted us", "ltr"],
  ["Rent is ١٢٠٠٠٠٠٠٠", "ltr"],
  ["Only English", "auto"],
  ["", "auto"],
])("%s runs %s", (text, direction) => {
  expect(directionOf(text)).toBe(direction);
});

test("a box takes the direction that all its paragraphs share", () => {
  expect(sharedDirectionOf("API جاهزة للاستخدام\n\n450\nمن يوم الاثنين")).toBe("rtl");
  expect(sharedDirectionOf("The rent is due.\nالإيجار مستحق")).toBe("auto");
});
