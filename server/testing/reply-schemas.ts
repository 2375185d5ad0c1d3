import { SECTIONS } from "../doors/doors";

const fixedParts = (key) => key.split("/").filter((part) => !part.startsWith(":")).length;

// As in a router, a fixed part of a path wins over a parameter.
const routes = SECTIONS.flatMap(({ routes, errorReply }) =>
  routes.map((route) => ({ key: `${route.method} ${route.path}`, errorReply, ...route })),
)
  .sort((one, other) => fixedParts(other.key) - fixedParts(one.key))
  .map((route) => ({
    ...route,
    pattern: new RegExp(`^${route.key.replaceAll(".", "\\.").replace(/:\w+/g, "[^/]+")}$`),
  }));

function errorReplyAt(path) {
  const name = path.startsWith("/v1/") ? "Apps" : path.startsWith("/api/v1/") ? "Conference" : "Thread";
  return SECTIONS.find((section) => section.name === name).errorReply;
}

/** Finds a reply's schema in the OpenAPI document. Throws if the document does not describe that reply. */
export function replySchemaFor(method, path, status) {
  const route = routes.find(({ pattern }) => pattern.test(`${method} ${path}`));
  const schema = status < 400 ? route?.replies[status] : (route?.errorReply ?? errorReplyAt(path));
  if (!schema) throw new Error(`No route in server/doors has a ${status} for ${method} ${path}`);
  return schema;
}

/** Removes `ignored` and `hint`, which any reply may have although no route declares them. */
export function declaredPartOf(reply) {
  if (!reply?.ignored) return reply;
  const { ignored: _names, hint: _hint, ...declared } = reply;
  return declared;
}
