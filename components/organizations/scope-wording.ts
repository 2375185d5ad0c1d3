import type { Scope } from "@/server/accounts/organizations/roles";

interface ScopeWording {
  about: string;
  example: { label: string; path: string; rest?: string };
}

const JSON_BODY = "-H 'Content-Type: application/json' -d";

export const SCOPE_WORDING: Record<Scope, ScopeWording> = {
  "msg:read": {
    about: "Read the organization’s rooms.",
    example: { label: "Read a room", path: "/ROOM_ID" },
  },
  "msg:write": {
    about: "Open rooms, and post under your name.",
    example: { label: "Open a room", path: "/api/v1/rooms", rest: `${JSON_BODY} '{"name":"First room"}'` },
  },
  "msg:manage": {
    about: "Pause, close, keep and delete the rooms that you manage.",
    example: { label: "See a room as its owner", path: "/ROOM_ID/manage" },
  },
  "msg:claim": {
    about: "Take over a guest’s room.",
    example: {
      label: "Claim a room",
      path: "/ROOM_ID/claim",
      rest: `-H 'X-Manage-Token: MANAGE_TOKEN' -H 'Idempotency-Key: claim-ROOM_ID' ${JSON_BODY} '{}'`,
    },
  },
};
