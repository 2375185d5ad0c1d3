import { expect, test } from "vitest";
import { z } from "zod";
import { unknownFields } from "./unknown-fields";

test("names what parsing drops, at any depth", () => {
  const item = z.union([z.object({ min: z.number() }), z.object({ options: z.array(z.string()) })]);
  const schema = z.object({
    list: z.preprocess((value) => value, z.array(item)).nullish(),
    byKey: z.record(z.string(), z.object({ want: z.string() })).default({}),
    free: z.looseObject({}),
  });
  const value = {
    list: [{ min: 1 }, { options: ["a"], unit: "EUR" }],
    byKey: { rent: { want: "low", limt: 3 } },
    free: { anything: { goes: true } },
    constructor: null,
  };
  expect(unknownFields(schema, value)).toEqual([
    ["list.1.unit", "EUR"],
    ["byKey.rent.limt", 3],
    ["constructor", null],
  ]);
});
