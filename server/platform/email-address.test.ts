import { expect, test } from "vitest";
import { emailAddress } from "./email-address";

test.each([
  ["r&d@example.org", "r&d@example.org"],
  [" O'Neil+a=b/c#d@Example.ORG\r\n", "o'neil+a=b/c#d@example.org"],
  ["root@localhost", "root@localhost"],
  ["a..b.@1.2", "a..b.@1.2"],
  ["anna@Bücher.example", "anna@xn--bcher-kva.example"],
  ["anna@bu\u0308cher.example", "anna@xn--bcher-kva.example"],
  ["ivan@пример.рф", "ivan@xn--e1afmkfd.xn--p1ai"],
  ["ivan@XN--e1afmkfd.xn--p1ai", "ivan@xn--e1afmkfd.xn--p1ai"],
  ["old@label-.example", "old@label-.example"],
])("%j is %s", (given, stored) => {
  expect(emailAddress.parse(given)).toBe(stored);
});

test.each([
  "",
  "a",
  "a@",
  "a b@c.d",
  "a@b.c, d@e.f",
  "a@b@ü.de",
  "a@ü.de/x",
  "a@ü.de:25",
  "a@b.c\nBcc: d@e.f",
  `${"a".repeat(250)}@b.cd`,
])("%j is refused", (given) => {
  expect(emailAddress.safeParse(given).success).toBe(false);
});
