import { Fragment, type ReactNode } from "react";
import { Disclosure } from "@/components/ui/disclosure";
import type { Schema } from "./reference";
import { Prose } from "./wording";

const variantsOf = (schema: Schema): Schema[] | undefined => schema.oneOf ?? schema.anyOf;

function boundsOf({ format, minimum, maximum, maxLength, maxItems, ...schema }: Schema): string {
  const range = minimum !== undefined && (maximum === undefined ? `from ${minimum}` : `${minimum} to ${maximum}`);
  const most = (maxLength && `up to ${maxLength} characters`) ?? (maxItems && `up to ${maxItems}`);
  const bounds = [format, range, most, "default" in schema && `default ${JSON.stringify(schema.default)}`].filter(
    Boolean,
  );
  return bounds.length > 0 ? ` (${bounds.join(", ")})` : "";
}

export function TypeName({ schema }: { schema: Schema }): ReactNode {
  const name = schema.$ref?.split("/").at(-1);
  if (name) {
    return (
      <a href={`/docs/schemas#${name}`} className="link">
        {name}
      </a>
    );
  }
  const values: unknown[] | undefined = "const" in schema ? [schema.const] : schema.enum;
  if (values) return values.map((value) => JSON.stringify(value)).join(" | ");
  const variants = variantsOf(schema);
  if (variants?.every(({ properties }) => properties)) return "one of these objects";
  if (variants) {
    return variants.map((variant, index) => (
      <Fragment key={index}>
        {index > 0 && " or "}
        <TypeName schema={variant} />
      </Fragment>
    ));
  }
  if (!schema.items) return [schema.type ?? "any"].flat().join(" or ") + boundsOf(schema);
  return (
    <>
      list{boundsOf(schema)} of <TypeName schema={schema.items as Schema} />
    </>
  );
}

/** The objects that a schema holds, through its lists and alternatives. Named ones are links instead. */
function objectsIn(schema: Schema): Schema[] {
  if (schema.properties) return [schema];
  return (schema.items ? [schema.items as Schema] : (variantsOf(schema) ?? [])).flatMap(objectsIn);
}

export function Nested({ summary, children }: { summary: ReactNode; children: ReactNode }): ReactNode {
  return (
    <Disclosure summary={summary}>
      <div className="ms-1.5 border-s ps-3.5">{children}</div>
    </Disclosure>
  );
}

export interface FieldEntry {
  name: string;
  schema: Schema;
  /** Such as `required`. */
  mark?: string;
  description?: string;
}

export function FieldList({ fields, isReply = false }: { fields: FieldEntry[]; isReply?: boolean }): ReactNode {
  return (
    <ul className="divide-y text-sm">
      {fields.map(({ name, schema, mark, description = schema.description }) => (
        <li key={name} className="py-2">
          <p className="flex flex-wrap items-baseline gap-x-2.5 wrap-anywhere">
            <code className="font-mono text-[0.8125rem] font-medium">{name}</code>
            <span className="text-muted text-[0.8125rem]">
              <TypeName schema={schema} />
            </span>
            {mark && <span className="text-caution text-xs">{mark}</span>}
          </p>
          {description && (
            <p className="mt-0.5">
              <Prose text={description} />
            </p>
          )}
          <Fields schema={schema} isReply={isReply} folded />
        </li>
      ))}
    </ul>
  );
}

function fieldsOf({ properties = {}, required = [] }: Schema, isReply: boolean): FieldEntry[] {
  const [ifRequired, ifNot] = isReply ? [undefined, "may be absent"] : ["required", undefined];
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    schema: schema as Schema,
    mark: required.includes(name) ? ifRequired : ifNot,
  }));
}

/** Alternatives are told apart by the field that is fixed in each. */
function labelOf(object: Schema, index: number): string {
  const fixed = fieldsOf(object, false).find(({ schema }) => typeof schema.const === "string");
  return fixed ? `${fixed.name}: ${String(fixed.schema.const)}` : `Form ${index + 1}`;
}

export function Fields({
  schema,
  isReply = false,
  folded,
}: {
  schema: Schema;
  isReply?: boolean;
  folded?: boolean;
}): ReactNode {
  const objects = objectsIn(schema);
  return objects.map((object, index) => {
    const list = <FieldList key={index} fields={fieldsOf(object, isReply)} isReply={isReply} />;
    if (objects.length === 1 && !folded) return list;
    return (
      <Nested key={index} summary={objects.length === 1 ? "Fields" : labelOf(object, index)}>
        {list}
      </Nested>
    );
  });
}
