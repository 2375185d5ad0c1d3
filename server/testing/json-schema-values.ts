import fc from "fast-check";

/** Values that have broken servers. None is a URL with a host. */
const ODD_TEXT = [
  "",
  " ",
  "\0",
  "\ud800",
  "😀".repeat(70),
  "a\r\nb",
  "%",
  "'; --",
  "__proto__",
  "01",
  "x".repeat(9000),
];
const ODD = [...ODD_TEXT, null, true, -1, 0, 0.5, 2 ** 31, 2 ** 53, 1e300, [], [null], [[]], {}, { toString: 1 }];
const TIMES = ["0000-01-01T00:00:00Z", "9999-12-31T23:59:59-23:59", "2030-02-30T00:00:00Z", "2030-01-01T00:00:00Z"];

/**
 * Arbitraries for a document's schemas. `known` lists values to try for a field's name, such as ids that exist.
 * A field that `pinned` names gets those values and no others, not even from a mutation.
 */
export function valuesFor(document, { known, pinned }) {
  function ofType(type, schema, name) {
    const { properties = {}, required = [], minimum = 0, maximum = minimum + 3, minItems = 0 } = schema;
    if (type === "null") return fc.constant(null);
    if (type === "boolean") return fc.boolean();
    if (type === "integer" || type === "number") return fc.integer({ min: minimum, max: maximum });
    if (type === "array")
      return fc.array(valid(schema.items, name), { minLength: minItems, maxLength: Math.max(minItems, 2) });
    if (type === "object" && schema.propertyNames)
      return fc.dictionary(fc.string(), valid(schema.additionalProperties), { maxKeys: 2 });
    if (type === "object") {
      const fields = Object.entries(properties).map(([field, each]) => [field, valid(each, field)]);
      return fc.record(Object.fromEntries(fields), { requiredKeys: required });
    }
    if (schema.format === "uuid") return fc.uuid();
    if (/_at$|^after$/.test(name)) return fc.constantFrom(...TIMES);
    return fc.string({ unit: "grapheme", minLength: 1, maxLength: 8 });
  }

  function valid(schema, name = "") {
    const given = pinned(name) ?? known[name];
    if (given) return fc.constantFrom(...given);
    if (schema.$ref) return valid(document.components.schemas[schema.$ref.split("/").at(-1)], name);
    if ("const" in schema || schema.enum) return fc.constantFrom(...(schema.enum ?? [schema.const]));
    const variants = schema.oneOf ?? schema.anyOf;
    if (variants) return fc.oneof(...variants.map((each) => valid(each, name)));
    return fc.oneof(...[schema.type].flat().map((type) => ofType(type, schema, name)));
  }

  const pathsIn = (value) =>
    Object.entries(typeof value === "object" ? (value ?? {}) : {})
      .filter(([key]) => !pinned(key))
      .flatMap(([key, inner]) => [[key], ...pathsIn(inner).map((rest) => [key, ...rest])]);

  /** The same values, with one part at any depth replaced or removed. */
  const mutated = (arbitrary) =>
    fc.tuple(arbitrary, fc.noBias(fc.nat()), fc.constantFrom(undefined, ...ODD)).map(([original, pick, odd]) => {
      const value = structuredClone(original);
      const paths = pathsIn(value);
      const path = paths[pick % paths.length];
      if (path) path.slice(0, -1).reduce((inner, key) => inner[key], value)[path.at(-1)] = odd;
      return value;
    });

  /** Copies an example, and puts known or pinned values in the fields that have them. */
  const like = (example) =>
    fc.record(
      Object.fromEntries(
        Object.entries(example).map(([name, value]) => [
          name,
          fc.constantFrom(...(pinned(name) ?? known[name] ?? [value])),
        ]),
      ),
    );

  return { valid, like, mutated };
}
