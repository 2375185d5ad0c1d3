import { expect, test } from "vitest";
import { unredacted } from "./target";

const STORED = "https://ann:pw@example.com/hook?key=a%2Fb&tag=1&tag=2&bare";

test.each([
  ["https://redacted:redacted@example.com/hook?key=redacted&tag=redacted&tag=redacted&redacted", STORED],
  ["https://example.com/v2?new=1&key=redacted", "https://example.com/v2?new=1&key=a%2Fb"],
  ["https://bob:redacted@example.com/hook?redacted", "https://bob:pw@example.com/hook?bare"],
  ["https://example.org/redacted?key=new", "https://example.org/redacted?key=new"],
])("%s means %s", (edited, meant) => {
  expect(unredacted(edited, STORED, "json")).toBe(meant);
});

test("a chat service's path is kept too", () => {
  expect(unredacted("https://example.com/redacted?a=1", STORED, "slack")).toBe("https://example.com/hook?a=1");
});

test.each([
  "https://example.org/hook?key=redacted",
  "https://redacted@example.org/hook",
  "https://example.com/hook?token=redacted",
])("%s is refused", (edited) => {
  expect(() => unredacted(edited, STORED, "json")).toThrow(/hidden part/);
});
