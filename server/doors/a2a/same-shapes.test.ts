import { expect, test } from "vitest";
import { act } from "../../agents/remote/acts";
import { TOOLS } from "../mcp/tools";

test("a data part that a remote agent may answer with is also one that a client may send", () => {
  for (const { shape } of act.options) {
    const { tool, idempotency_key: _key, ...fields } = shape;
    const { properties } = TOOLS.get(tool.value).listing.inputSchema;
    expect(Object.keys(properties), tool.value).toEqual(expect.arrayContaining(Object.keys(fields)));
  }
});
