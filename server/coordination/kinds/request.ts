import { viewOf } from "../paging";
import { REQUESTS } from "../views/requests";
import type { Rules } from "./rules";

export const request: Rules<"request.create"> = {
  admit: (_, body) => ({ ...body, title: body.title ?? body.purpose, purpose: body.purpose ?? body.title }),

  publish: (_, { requestId, body }) => ({
    operation: "request.published",
    outcome: null,
    indexRows: [{ list: "request", id: String(requestId), subject: body.owner_label, status: "open" }],
  }),

  show: async (record, { proposal }) => ({
    request: await viewOf(record, REQUESTS, await record.require("request", String(proposal.requestId))),
  }),
};
