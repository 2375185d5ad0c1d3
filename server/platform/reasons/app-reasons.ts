import type { Reasons } from "./reasons";

export const APP_REASONS = {
  unknown_agent: [400, "Save the template with POST /v1/agents first. GET /v1/agents lists the app's templates."],
  app_key_required: [401, "Make a key on the app's page in the dashboard, and send it as `Authorization: Bearer KEY`."],
  invalid_app_key: [401, "Send the key exactly as it was shown, or make a new one in the dashboard."],
  app_not_found: [404, "Reload the list of apps."],
  agent_not_found: [404, "GET /v1/agents lists the app's templates."],
  side_not_found: [404, "Use a `ref` from the room's `sides`, percent-encoded in a path."],
  no_pending_decision: [409, "Read the room. To tell an agent something unasked, post to its side's messages."],
  room_agreed: [409, "Stop here, or open a new room to change the terms."],
  stale_template: [409, "Copy what you wrote, close this, and edit the template as it is now."],
  too_many_agents: [409, "Delete a template, or save this one under a key that is in use."],
  too_many_apps: [409, "Delete an app that you no longer use."],
  organization_has_apps: [409, "Delete its apps first."],
  model_not_configured: [503, "Give the app a model in the dashboard, or set the server's MODEL_* and restart it."],
} as const satisfies Reasons;
