import type { z } from "zod";
import { refuseIfPast } from "../room/log/read-lines";
import type { DetailInput, PageInput, panelInput, publicationInput, requestsInput } from "./input.types";
import {
  momentOf,
  pageOf,
  prefixed,
  publishedRevisionOf,
  publishedRevisions,
  viewOf,
  windowOf,
  type Payload,
} from "./paging";
import type { RecordReader } from "./record-reader";
import type {
  PanelHistoryReply,
  PanelReply,
  PublicationReply,
  PublicationsReply,
  RequestReply,
  RequestsReply,
} from "./reply.types";
import { currentPanelOf, PANELS } from "./views/panels";
import { REVISIONS } from "./views/proposals";
import { PUBLICATIONS } from "./views/publications";
import { REQUESTS } from "./views/requests";

export async function readRequests(now: RecordReader, input: z.infer<typeof requestsInput>): Payload<RequestsReply> {
  const window = await windowOf(now, input, publishedRevisions(now));
  const filter = { subject: input.owner_label, status: input.status };
  const [requests, position] = await pageOf(window, REQUESTS, filter, publishedRevisionOf);
  return { requests, ...position };
}

export async function readRequest(now: RecordReader, { id, ...bounds }: DetailInput): Payload<RequestReply> {
  const window = await windowOf(now, bounds);
  const request = await viewOf(window.record, REQUESTS, await window.record.require("request", id));
  const [revisions, position] = await pageOf(window, REVISIONS, { subject: id });
  return { request, revisions, ...prefixed("revisions", position), ...prefixed("history", position) };
}

export async function readPanel(
  now: RecordReader,
  { revision, through }: z.infer<typeof panelInput>,
): Payload<PanelReply> {
  const record = await momentOf(now, through);
  if (revision === undefined) return currentPanelOf(record);
  refuseIfPast("published revision", now.access.room.publishedRevision, { revision });
  const panel = await viewOf(record, PANELS, await record.require("panel", revision, "revision"));
  return { panel, panel_published_revision: revision };
}

export async function readPanelHistory(now: RecordReader, bounds: PageInput): Payload<PanelHistoryReply> {
  const [events, position] = await pageOf(await windowOf(now, bounds), PANELS);
  return { events, ...position, history_after: bounds.after, ...prefixed("history", position) };
}

export async function readPublications(now: RecordReader, bounds: PageInput): Payload<PublicationsReply> {
  const window = await windowOf(now, bounds, publishedRevisions(now));
  const [publications, position] = await pageOf(window, PUBLICATIONS, {}, publishedRevisionOf);
  return { publications, ...position };
}

export async function readPublication(
  now: RecordReader,
  { revision, through }: z.infer<typeof publicationInput>,
): Payload<PublicationReply> {
  const record = await momentOf(now, through, publishedRevisions(now));
  return { publication: await viewOf(record, PUBLICATIONS, await record.require("publication", revision)) };
}
