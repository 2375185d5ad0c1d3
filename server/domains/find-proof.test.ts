import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { Outbound } from "../platform/outbound/outbound";
import { placesOf, problemWithProof } from "./find-proof";

const places = placesOf({ domain: "example.com", code: "abc" });

test.each([
  ["as an editor saves it", [200], `\uFEFFparlour-verification=other\r\n${places.line}\r\n`, null],
  ["as a part of a line", [200], `<p>No page ${places.line}</p>`, /does not hold/],
  ["in an error page", [404], places.line, /HTTP 404/],
  ["behind a redirect", [301, { location: "/elsewhere" }], "", /not followed/],
  ["in a file past the limit", [200], `${places.line}\n${"x".repeat(20_000)}`, /larger than/],
])("the line %s", async (_, head, body, problem) => {
  const asked = [];
  const site = createServer(({ headers, url }, response) => {
    asked.push(headers.host + url);
    response.writeHead(...head).end(body);
  });
  await once(site.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => site.close().closeAllConnections());
  // No packet leaves: the name is not looked up, and every dial ends at the test's own server.
  const outbound = new Outbound(["example.com"], {
    resolve: async () => [{ address: "127.0.0.1", family: 4 }],
    resolveText: async () => [],
    async dial() {
      const socket = connect(site.address().port, "127.0.0.1");
      await once(socket, "connect");
      return socket;
    },
  });
  expect(await problemWithProof(outbound, places)).toEqual(problem && expect.stringMatching(problem));
  expect(asked).toEqual(["example.com/.well-known/parlour-verification.txt"]);
});
