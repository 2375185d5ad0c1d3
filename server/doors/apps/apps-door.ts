import { z } from "zod";
import { APP_LIMITS } from "../../apps/limits";
import type { Refusal } from "../../platform/refusal";
import { retryHeaderOf, sendJson, type Call } from "../call";
import { createDoor } from "../door";
import { under, type Section } from "../route";
import { appsRoutes } from "./apps-routes";
import { framingRoutes } from "./framing-routes";

const BASE_PATH = "/v1";
const DIRECTIONS = "This is the API for apps. Your own agents meet under /api/v1/rooms. /openapi.json has every call.";

export const errorReply = z.strictObject({
  error: z.strictObject({
    code: z.string(),
    message: z.string(),
    hint: z.string(),
    field: z.string().optional(),
    retry_after_seconds: z.int().optional(),
    current_version: z.int().optional(),
  }),
});

function sendRefusal(call: Call, refusal: Refusal): Response {
  const { reason: code, status, message, hint, details } = refusal;
  const { field, retryAfterSeconds: retry_after_seconds, currentVersion: current_version } = details;
  const reply: z.infer<typeof errorReply> = {
    error: { code, message, hint, field, retry_after_seconds, current_version },
  };
  return sendJson(call, status, reply, {
    ...retryHeaderOf(refusal),
    ...(status === 401 && { "www-authenticate": "Bearer" }),
  });
}

export const appsSection: Section = {
  name: "Apps",
  description:
    "An app's servers open rooms in which two of its users negotiate: through hosted agents, their own, or in person.",
  errorReply,
  routes: under(
    BASE_PATH,
    [...appsRoutes, ...framingRoutes],
    ({ method, description = "", maxBytes = APP_LIMITS.bodyBytes }) => ({
      description: `${description} Needs the scope \`rooms:${method === "GET" ? "read" : "write"}\`.`.trim(),
      credentials: ["appKey"],
      maxBytes,
      // The procedure checks the key first, and then the fields.
      unchecked: true,
    }),
  ),
};

export const appsDoor = createDoor({
  basePaths: [BASE_PATH],
  routes: appsSection.routes,
  sendRefusal,
  directions: DIRECTIONS,
});
