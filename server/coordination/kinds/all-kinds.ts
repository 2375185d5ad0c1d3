import type { Kind } from "../body.types";
import { correction } from "./correction";
import { decision } from "./decision";
import { panel } from "./panel";
import { position } from "./position";
import { progress, request } from "./request";
import type { Rules } from "./rules";
import { supersession } from "./supersession";

export const RULES: { [Each in Kind]: Rules<Each> } = {
  "request.create": request,
  "request.progress": progress,
  "panel.replace": panel,
  "decision.proposal": decision,
  "decision.position": position,
  "claim.correction": correction,
  "decision.supersession": supersession,
};
