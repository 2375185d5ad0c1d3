import openapiTS, { astToString } from "openapi-typescript";
import { format } from "oxfmt";
import { expect, test } from "vitest";
import style from "../../../.oxfmtrc.json";
import { buildDocument } from "../manual/build-document";
import { appsSection } from "./apps-door";

const FILE = `${import.meta.dirname}/../../../examples/client/api.d.ts`;
const HEAD = "// Generated from the apps API's OpenAPI document by `npm run client`. Do not edit.\n\n";

test("the typed client is that of today's API (`npm run client` writes it anew)", async () => {
  const document = JSON.stringify(await buildDocument([appsSection]));
  const types = astToString(await openapiTS(JSON.parse(document), { defaultNonNullable: false, silent: true }));
  await expect((await format(FILE, HEAD + types, style)).code).toMatchFileSnapshot(FILE);
});
