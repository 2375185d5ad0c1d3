import { expect, test } from "vitest";
import { lookAlike, looksReserved } from "./look-alikes";

test.each([
  ["Seller", "Sell\u0435r"],
  ["Seller", "SELL\u0415R"],
  ["Seller", "SeIIer"],
  ["Seller", "Se\u200bll\u0435r "],
  ["Seller", "\uff33eller"],
  ["Bill", "B\u0406LL"],
  ["Bob", "\u0412\u039f\u0412"],
  ["O'Brien", "O\u2019Brien"],
  ["O'Brien", "O\u02bcBrien"],
  ["Acme", "Acrne"],
  ["Zo\u00eb", "Z\u043e\u0451"],
])("%s and %s are one name", (one, other) => {
  expect([lookAlike(one, other), lookAlike(other, one)]).toEqual([true, true]);
});

test.each([
  ["Seller", "Sellers"],
  ["Ali", "All"],
  ["Worker 1", "Worker 2"],
  ["Ren\u00e9", "Rene"],
  ["\u674e", "\u5b63"],
])("%s and %s are two", (one, other) => expect(lookAlike(one, other)).toBe(false));

test("a name that looks like one of the room's own voices is kept too", () => {
  expect(["s\u0443stem", "Room 0wner", "Systems"].map(looksReserved)).toEqual([true, true, false]);
});
