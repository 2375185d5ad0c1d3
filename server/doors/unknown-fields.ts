import { z } from "zod";

const isRecord = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;

/** Unwraps optional, default, pipe and union schemas to find the one that `value` is checked against. */
function coreOf(schema: z.core.$ZodType, value: unknown): z.core.$ZodType | undefined {
  if (schema instanceof z.ZodPipe) return coreOf(schema.in instanceof z.ZodTransform ? schema.out : schema.in, value);
  if (schema instanceof z.ZodUnion) {
    const option = schema.options.find((each) => z.safeParse(each, value).success);
    return option && coreOf(option, value);
  }
  const { def } = schema as z.ZodType;
  return "innerType" in def ? coreOf(def.innerType as z.core.$ZodType, value) : schema;
}

export type UnknownField = [path: string, value: unknown];

/** The fields in `value`, at any depth, that parsing it with `schema` drops. */
export function unknownFields(schema: z.core.$ZodType, value: unknown, path = ""): UnknownField[] {
  if (!isRecord(value)) return [];
  const core = coreOf(schema, value);
  return Object.entries(value).flatMap(([key, part]): UnknownField[] => {
    const within = (inner: z.core.$ZodType): UnknownField[] => unknownFields(inner, part, `${path}${key}.`);
    if (core instanceof z.ZodArray) return within(core.element);
    if (core instanceof z.ZodRecord) return within(core.valueType);
    if (!(core instanceof z.ZodObject)) return [];
    const field = Object.hasOwn(core.shape, key) ? (core.shape[key] as z.core.$ZodType) : core.def.catchall;
    return field ? within(field) : [[path + key, part]];
  });
}
