import { expect, test } from "vitest";
import { readDeadline } from "./read-deadline";

test.each([
  "2030-01-31T16:00:00Z",
  "2030-01-31T16:00:00.000Z",
  " 2030-01-31t16:00z ",
  "2030-01-31 16:00 UTC",
  "2030-01-31 16:00:00.000000+00:00",
  "2030-01-31 17:00:00+01",
  "2030-01-31 17:00:00 +0100",
  "2030-01-31T21:30+05:30",
  "2030-01-31T12:30-03:30",
  "2030-01-31T15:30-00:30",
  "2030-01-31 8:00 GMT-8",
  "2030-01-31 11:00 UTC−05:00",
  "2030-01-31 17:00 Europe/Paris",
  "2030-01-31T17:00[Europe/Paris]",
  "2030-01-31T17:00:00+01:00[Europe/Paris]",
  "Thu, 31 Jan 2030 16:00:00 GMT",
  "31 Jan 2030 17:00 +0100",
])("%s is read as 16:00 UTC", (given) => {
  expect(readDeadline(given).toISOString()).toBe("2030-01-31T16:00:00.000Z");
});

test.each([
  ["2030-01-31T17:00:00", "has no time zone"],
  ["2030-01-31 17:00", "has no time zone"],
  ["2030-01-31", "has no time of day"],
  ["2030-01-31 17:00 BST", "unknown or ambiguous"],
  ["2030-01-31 17:00 Europe/Nowhere", "unknown or ambiguous"],
  ["2030-01-31T17:00+25:00", "unknown or ambiguous"],
  ["2030-02-30T17:00Z", "a real date"],
  ["9999-12-31T23:00-05:00", "a real date"],
  ["17:00Z", "a real date"],
  ["Friday", "a real date"],
  ["", "a real date"],
])("%s is refused with its cause", (given, cause) => {
  expect(() => readDeadline(given)).toThrow(cause);
});
