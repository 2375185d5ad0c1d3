import { createConfig, lintFromString } from "@redocly/openapi-core";
import { expect, test } from "vitest";
import { apiDocument, DOORS, SECTIONS } from "../doors";

const document = await apiDocument("https://parlour.test");

test("the document has every route of every door, and no other", () => {
  const served = Object.values(DOORS)
    .flatMap(({ routes }) => routes)
    .filter(({ method, path }) => !["OPTIONS", "ALL"].includes(method) && path !== "/skill.md")
    .map(({ method, path }) => `${method} ${path.replace(/:(\w+)/g, "{$1}")}`);
  const described = Object.entries(document.paths).flatMap(([path, item]) =>
    Object.keys(item).map((method) => `${method.toUpperCase()} ${path}`),
  );
  expect(described.sort()).toEqual([...new Set(served)].sort());
});

test("every body has an example that its route accepts", () => {
  for (const { id, body, example } of SECTIONS.flatMap(({ routes }) => routes)) {
    expect(body?.safeParse(example).error?.issues, id).toBeUndefined();
  }
});

test("Redocly's recommended rules find nothing", async () => {
  // Paths such as /{roomId}/agent and /v1/rooms only look ambiguous: a room's id is a UUID.
  const config = await createConfig({ extends: ["recommended"], rules: { "no-ambiguous-paths": "off" } });
  const problems = await lintFromString({ source: JSON.stringify(document), config });
  expect(problems.map(({ ruleId, location }) => `${ruleId} ${location[0].pointer}`)).toEqual([
    // A WebSocket's success is 101.
    "operation-2xx-response #/paths/~1{roomId}~1live/get/responses",
  ]);
});
