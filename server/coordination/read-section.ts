import type { z } from "zod";
import type { ExportSection, sectionInput } from "./input.types";
import type { List } from "./log";
import { pageOf, windowOf, type Listing, type Position, type Window } from "./paging";
import { eventPageOf } from "./read-events";
import type { Filter, RecordReader } from "./record-reader";
import { ACCEPTED_RECORDS, APPROVALS } from "./views/accepted-records";
import { CORRECTIONS } from "./views/corrections";
import { DECISIONS, POSITIONS } from "./views/decisions";
import { DISPUTES, REVIEWS } from "./views/disputes";
import { eventViewOf } from "./views/events";
import { PANELS } from "./views/panels";
import { REVISIONS } from "./views/proposals";
import { PUBLICATIONS } from "./views/publications";
import { REQUESTS } from "./views/requests";
import { SUPERSESSIONS } from "./views/supersessions";

type Reader = (window: Window) => Promise<[object[], Position]>;

function all<Of extends List>(listing: Listing<Of, object>, filter?: Filter): Reader {
  return (window) => pageOf(window, listing, filter);
}

const SECTIONS: Record<ExportSection, Reader> = {
  requests: all(REQUESTS),
  request_history: all(PUBLICATIONS, { subject: { not: null } }),
  panel_history: all(PANELS),
  proposals: all(REVISIONS),
  decisions: all(DECISIONS),
  // A supersession is in the histories of two decisions, and is given once: in the superseded one's.
  decision_history: all(
    {
      list: "decision_event",
      prepare: (record) => (entry) => ({ decision_id: entry.parent, ...eventViewOf(record, entry.event) }),
    },
    { status: null },
  ),
  positions: all(POSITIONS),
  accepted_records: all(ACCEPTED_RECORDS),
  approval_evidence: all(APPROVALS),
  publications: all(PUBLICATIONS),
  corrections: all(CORRECTIONS),
  disputes: all(DISPUTES),
  dispute_reviews: all(REVIEWS),
  supersessions: all(SUPERSESSIONS),
  events: eventPageOf,
};

/** A page of one part of an export. Every part pages by event cursor. */
export async function readSection(
  now: RecordReader,
  { section, ...bounds }: z.infer<typeof sectionInput>,
): Promise<Position & { rows: object[] }> {
  const [rows, position] = await SECTIONS[section](await windowOf(now, bounds));
  return { rows: rows.flat(), ...position };
}
