import { procedure, router } from "../room/trpc";
import { reportDispute, reviewDispute } from "./dispute";
import { reject, withdraw } from "./end-proposal";
import * as inputs from "./input.types";
import { reading } from "./paging";
import { propose, rebase, revise } from "./propose";
import { publish, publishBatch } from "./publish";
import { readCorrection, readCorrections } from "./read-corrections";
import {
  readDecision,
  readDecisions,
  readDispute,
  readDisputes,
  readRecord,
  readSupersessions,
} from "./read-decisions";
import { readEvents } from "./read-events";
import { readOverview } from "./read-overview";
import { readProposal, readProposals, readRevision } from "./read-proposals";
import {
  readPanel,
  readPanelHistory,
  readPublication,
  readPublications,
  readRequest,
  readRequests,
} from "./read-published";
import { readSection } from "./read-section";
import { readMessagesBy } from "./sources";
import { assignTask, reportOnTask } from "./tasks";

/** Every caller uses the thread door's format for requests, filters and replies. */
export const coordinationRouter = router({
  propose: procedure.input(inputs.proposeInput).mutation(({ ctx, input }) => propose(ctx, input)),
  revise: procedure.input(inputs.reviseInput).mutation(({ ctx, input }) => revise(ctx, input)),
  rebase: procedure.input(inputs.rebaseInput).mutation(({ ctx, input }) => rebase(ctx, input)),
  publish: procedure.input(inputs.publishInput).mutation(({ ctx, input }) => publish(ctx, input)),
  publishBatch: procedure.input(inputs.batchInput).mutation(({ ctx, input }) => publishBatch(ctx, input)),
  assignTask: procedure.input(inputs.assignInput).mutation(({ ctx, input }) => assignTask(ctx, input)),
  reportOnTask: procedure.input(inputs.taskReportInput).mutation(({ ctx, input }) => reportOnTask(ctx, input)),
  reject: procedure.input(inputs.rejectInput).mutation(({ ctx, input }) => reject(ctx, input)),
  withdraw: procedure.input(inputs.withdrawInput).mutation(({ ctx, input }) => withdraw(ctx, input)),
  report: procedure.input(inputs.disputeInput).mutation(({ ctx, input }) => reportDispute(ctx, input)),
  review: procedure.input(inputs.reviewInput).mutation(({ ctx, input }) => reviewDispute(ctx, input)),

  overview: procedure.input(inputs.momentInput).query(({ ctx, input }) => readOverview(ctx, input)),
  events: procedure.input(inputs.eventsInput).query(({ ctx, input, signal }) => readEvents(ctx, input, signal)),
  proposals: procedure.input(inputs.proposalsInput).query(reading(readProposals)),
  proposal: procedure.input(inputs.detailInput).query(reading(readProposal)),
  revision: procedure.input(inputs.revisionInput).query(reading(readRevision)),
  requests: procedure.input(inputs.requestsInput).query(reading(readRequests)),
  request: procedure.input(inputs.detailInput).query(reading(readRequest)),
  panel: procedure.input(inputs.panelInput).query(reading(readPanel)),
  panelHistory: procedure.input(inputs.pageInput).query(reading(readPanelHistory)),
  decisions: procedure.input(inputs.pageInput).query(reading(readDecisions)),
  decision: procedure.input(inputs.detailInput).query(reading(readDecision)),
  record: procedure.input(inputs.recordInput).query(reading(readRecord)),
  corrections: procedure.input(inputs.correctionsInput).query(reading(readCorrections)),
  correction: procedure.input(inputs.detailInput).query(reading(readCorrection)),
  disputes: procedure.input(inputs.disputesInput).query(reading(readDisputes)),
  dispute: procedure.input(inputs.detailInput).query(reading(readDispute)),
  supersessions: procedure.input(inputs.supersessionsInput).query(reading(readSupersessions)),
  publications: procedure.input(inputs.pageInput).query(reading(readPublications)),
  publication: procedure.input(inputs.publicationInput).query(reading(readPublication)),
  section: procedure.input(inputs.sectionInput).query(reading(readSection)),
  messagesBy: procedure.input(inputs.authorInput).query(reading(readMessagesBy)),
});
