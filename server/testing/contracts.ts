import { readFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv/dist/2020.js";
import addFormats from "ajv-formats";

// The contracts are other people's documents, so they are not in the project. CONTRACTS_DIR names their folder.
const FILES = { conference: "conference-api.openapi.json", thread: "thread-api.openapi.json" };

const ajv = new Ajv({ strict: false, allErrors: true });
addFormats(ajv);

function load(name, file) {
  const document = JSON.parse(readFileSync(join(process.env.CONTRACTS_DIR, file), "utf8"));
  ajv.addSchema(document, name);
  return Object.entries(document.paths).map(([path, operations]) => ({
    pattern: new RegExp(`^${path.replaceAll(".", "\\.").replace(/\{[^}]+\}/g, "[^/]+")}$`),
    pointer: `${name}#/paths/${encodeURIComponent(path.replaceAll("/", "~1"))}`,
    operations,
  }));
}

const routes = process.env.CONTRACTS_DIR ? Object.entries(FILES).flatMap(([name, file]) => load(name, file)) : [];

/**
 * The contracts do not foresee a room read at the other door. A link room has no seat count, and a seated room may have
 * no line yet.
 */
function isOtherDoorsRoom({ instancePath, keyword }, body) {
  if (instancePath.endsWith("/maxParticipants")) return keyword === "type";
  return instancePath === "/latest_message" && body.latest_message === 0;
}

function schemaFor(method, path, status, body) {
  // The apps API's contract is prose, and its paths look like a room's.
  if (path.startsWith("/v1/")) return undefined;
  if (path.startsWith("/api/v1/") && status >= 400) return ajv.getSchema("conference#/components/schemas/Error");
  // Of the thread door's conflicts, only this one has a schema.
  if (status === 409 && body.error.code !== "stale_sequence") return undefined;
  const route = routes.find(({ pattern, operations }) => pattern.test(path) && operations[method]);
  if (!route?.operations[method].responses[status]?.content?.["application/json"]) return undefined;
  return ajv.getSchema(`${route.pointer}/${method}/responses/${status}/content/application~1json/schema`);
}

/** Lists how a JSON reply differs from the contract files. Without CONTRACTS_DIR the list is empty. */
export function contractViolations(method, path, status, body) {
  const validate = routes.length > 0 && schemaFor(method.toLowerCase(), path, status, body);
  if (!validate || validate(body)) return [];
  return validate.errors
    .filter((error) => !isOtherDoorsRoom(error, body))
    .map(({ instancePath, message }) => `${instancePath} ${message}`);
}
