import { contentOf } from "../content";
import type { PublicationView } from "../object.types";
import type { Listing } from "../paging";
import { sourcesOf } from "../sources";
import { ownerAs } from "../speaker";
import { proposalOf } from "./parts";
import { correctionsOf } from "./standing-corrections";

/** There is one publication for every published revision, including the reviews of disputes. */
export const PUBLICATIONS: Listing<"publication", PublicationView> = {
  list: "publication",
  async prepare(record, entries) {
    const corrections = await correctionsOf(record, entries);
    return ({ event }) => {
      const speaker = event.type === "published" ? event.proposal.speaker : ownerAs(event.ownerLabel);
      const common = {
        published_revision: event.publishedRevision,
        operation: event.operation,
        cursor: event.cursor,
        event_id: event.eventId,
        actor_label: speaker.label,
        authenticated: speaker.authenticated,
        owner_label: event.ownerLabel,
        authority_class: "management" as const,
        published_at: event.createdAt,
        detail_url: record.url(`publications/${event.publishedRevision}`),
        ...sourcesOf(record, event.type === "published" ? event.proposal.sources : event.sources),
        ...corrections(event),
      };
      if (event.type === "reviewed") return { ...common, kind: "dispute.review", body: event.body };
      const { proposal } = event;
      return { ...common, ...contentOf(proposal), ...proposalOf(event), request_id: proposal.requestId };
    };
  },
};
