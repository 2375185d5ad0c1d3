import { expect, test } from "vitest";
import { foundIn } from "./found-in";

test.each([
  ["We can’t pay", "can't", "can’t"],
  ["Pay within **30\u00A0days** net", '"within 30 days net"', "within **30\u00A0days** net"],
  ["Die Straße am Cafe\u0301.", "missing café", "Cafe\u0301"],
  ["🙂 계획을 세웠다", "계획", "계획"],
  ["Nothing here", "else", ""],
])("in %j, the query %s marks %j", (text, query, marked) => {
  const parts = foundIn(text, query);
  expect([parts[1], parts.join("")]).toEqual([marked, text]);
});
