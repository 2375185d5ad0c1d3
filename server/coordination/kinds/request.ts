import { Refusal } from "../../platform/refusal";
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

export const isEnded = (status: string | null): boolean => status === "done" || status === "withdrawn";

export const progress: Rules<"request.progress"> = {
  async admit(record, body) {
    await record.require("request", body.request_id, "body.request_id");
    return body;
  },

  async publish(record, { body }) {
    const { id, subject, status, cursor, event } = await record.require("request", body.request_id);
    if (isEnded(status) && !isEnded(body.status) && !body.reopen_reason) {
      throw new Refusal("reopen_reason_required", `The request is ${String(status)}, and this report reopens it.`);
    }
    return {
      operation: "request.published",
      outcome: { createdCursor: event.outcome?.createdCursor ?? cursor },
      indexRows: [{ list: "request", id, subject, status: body.status }],
    };
  },

  show: (record, event) => request.show(record, event),
};
