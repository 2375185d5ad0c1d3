import fc from "fast-check";
import { expect, test } from "vitest";
import { afterProvider, afterSignUp, returnPathOf, localPath } from "./return-path";

test("no way back leaves the server", () => {
  const piece = fc.constantFrom("/", "\\", ".", "..", "%2e", "\t", "\n", " ", "@", ":", "?", "https:", "example.com");
  const property = fc.property(fc.array(piece), (pieces) => {
    expect(new URL(localPath(pieces.join("")), "https://parlour.test").origin).toBe("https://parlour.test");
  });
  fc.assert(property, { seed: 1, numRuns: 5000 });
});

test.each([
  [{}, "/dashboard"],
  [{ next: "https://example.com/account" }, "/dashboard"],
  [{ next: "/.//example.com" }, "/dashboard"],
  [{ next: ["/account", "/other"] }, "/account"],
  [{ next: "/manage/room/token?claim=1#sharing" }, "/manage/room/token?claim=1#sharing"],
  [{ callbackUrl: "https://parlour.test/account" }, "/account"],
])("%j leads to %s", (query, next) => {
  expect(returnPathOf(query)).toEqual({ next, invitation: undefined });
});

test("an invitation survives the other page and a provider", () => {
  const returnPath = returnPathOf({ invitation: "the_token" });
  expect(returnPath).toEqual({ next: "/invite/the_token", invitation: "the_token" });
  expect(returnPathOf({ next: returnPath.next })).toEqual(returnPath);
  expect(returnPathOf({ callbackUrl: `https://parlour.test${afterProvider(returnPath)}` })).toEqual(returnPath);
  expect(afterSignUp(returnPath)).toBe("/dashboard");
});
