import type { PanelView } from "../object.types";
import { viewsOf, type Listing, type Payload } from "../paging";
import type { RecordReader } from "../record-reader";
import type { PanelReply } from "../reply.types";
import { sourcesOf } from "../sources";
import { proposalOf } from "./parts";
import { correctionsOf } from "./standing-corrections";

export const PANELS: Listing<"panel", PanelView> = {
  list: "panel",
  async prepare(record, entries) {
    const corrections = await correctionsOf(record, entries);
    return ({ event }) => ({
      ...event.proposal.body,
      body: event.proposal.body,
      owner_label: event.ownerLabel,
      authority_class: "management",
      ...proposalOf(event),
      published_revision: event.publishedRevision,
      published_at: event.createdAt,
      cursor: event.cursor,
      event_id: event.eventId,
      ...sourcesOf(record, event.proposal.sources),
      ...corrections(event),
    });
  },
};

export async function currentPanelOf(record: RecordReader): Payload<PanelReply> {
  const [panel = null] = await viewsOf(record, PANELS, await record.entries("panel", {}, -1));
  return { panel, panel_published_revision: panel?.published_revision ?? null };
}
