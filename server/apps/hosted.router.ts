import { z } from "zod";
import { commentsQuery } from "../comments/comment.inputs";
import { snakeBatch } from "../comments/snake-case";
import { textOfFile } from "../contracts/import/convert-file";
import { convertInput } from "../contracts/import/import.inputs";
import { documentQuery } from "../documents/document.inputs";
import { notForStandIns } from "../room/access/stand-in";
import { router } from "../room/trpc";
import { hasAppKey, readingApp, writingApp } from "./app-access";
import * as requests from "./hosted-requests.types";
import {
  approveFor,
  closeHostedRoom,
  decideFor,
  deleteHostedRoom,
  resumeHostedRoom,
  setMandateFor,
  writeFor,
} from "./rooms/act-for-side";
import { agentTokenFor, seatLinkFor } from "./rooms/hand-over";
import { openHostedRoom } from "./rooms/open-hosted-room";
import {
  exportHead,
  exportVersion,
  readCertificate,
  readDocument,
  readLog,
  readOutline,
  readPdf,
  readWordFile,
} from "./rooms/read-record";
import { listHostedRooms, readHostedRoom, readMessages } from "./rooms/read-rooms";
import { listAppComments, sendForSide, sendOneForSide } from "./rooms/side-comments";
import { importForSide } from "./rooms/side-file";
import { sideFileInput } from "./side-file.types";
import { readWebhook, removeWebhook, setWebhook, testWebhook } from "./status-webhook";
import { deleteTemplate, findTemplate, listTemplates, saveTemplate } from "./templates";
import { readUsage } from "./usage";
import { readFraming, setFraming } from "./framing";
import { framing } from "./framing.types";

const readingRoom = readingApp.input(requests.hostedRoomRef);
const writingRoom = writingApp.input(requests.hostedRoomRef);
const forSide = writingApp.input(requests.sideRef);
const forSidesKeys = forSide.use(({ ctx, next }) => {
  if (!hasAppKey(ctx)) throw notForStandIns();
  return next();
});

/** What an app does, with its key or through the dashboard. */
export const hostedRouter = router({
  agents: router({
    list: readingApp.query(({ ctx }) => listTemplates(ctx)),
    get: readingApp.input(requests.agentRef).query(({ ctx, input }) => findTemplate(ctx, input.key)),
    save: writingApp
      .input(requests.agentRequest.extend({ replaces: z.string().nullish() }))
      .mutation(({ ctx, input }) => saveTemplate(ctx, input)),
    delete: writingApp.input(requests.agentRef).mutation(({ ctx, input }) => deleteTemplate(ctx, input.key)),
  }),
  webhook: router({
    get: readingApp.query(({ ctx }) => readWebhook(ctx)),
    set: writingApp.input(requests.webhookRequest).mutation(({ ctx, input }) => setWebhook(ctx, input)),
    test: writingApp.mutation(({ ctx }) => testWebhook(ctx)),
    remove: writingApp.mutation(({ ctx }) => removeWebhook(ctx)),
  }),
  framing: router({
    get: readingApp.query(({ ctx }) => readFraming(ctx)),
    set: writingApp
      .input(framing.extend({ appId: z.string().optional() }))
      .mutation(({ ctx, input: { appId: _, ...settings } }) => setFraming(ctx, settings)),
    remove: writingApp.mutation(({ ctx }) => setFraming(ctx, null)),
  }),
  convert: writingApp.input(convertInput).mutation(({ ctx, input }) => textOfFile(ctx, input.bytes)),
  open: writingApp
    .input(requests.openRoomRequest.extend(requests.retriable.shape))
    .mutation(({ ctx, input }) => openHostedRoom(ctx, input)),
  list: readingApp.input(requests.listRoomsQuery).query(({ ctx, input }) => listHostedRooms(ctx, input)),
  get: readingRoom.input(requests.roomQuery).query(({ ctx, input, signal }) => readHostedRoom(ctx, input, signal)),
  messages: readingRoom
    .input(requests.messagesQuery)
    .query(({ ctx, input, signal }) => readMessages(ctx, input, signal)),
  document: readingApp
    .input(requests.documentRef.extend({ clause: documentQuery.shape.clause }))
    .query(({ ctx, input }) => readDocument(ctx, input)),
  outline: readingApp.input(requests.documentRef).query(({ ctx, input }) => readOutline(ctx, input)),
  comments: router({
    list: readingRoom.input(commentsQuery).query(({ ctx, input }) => listAppComments(ctx, input)),
    send: forSide.input(snakeBatch).mutation(({ ctx, input }) => sendForSide(ctx, input)),
    sendOne: forSide.input(snakeBatch).mutation(({ ctx, input }) => sendOneForSide(ctx, input)),
  }),
  word: readingRoom
    .input(requests.appWordQuery)
    .query(({ ctx, input }) => readWordFile(ctx, input.id, { version: input.version, diffFrom: input.diff_from })),
  certificate: readingRoom.query(({ ctx, input }) => readCertificate(ctx, input.id)),
  pdf: readingRoom.query(({ ctx, input }) => readPdf(ctx, input.id)),
  export: router({
    room: readingRoom.query(({ ctx, input }) => exportHead(ctx, input.id)),
    messages: readingApp.input(requests.logQuery).query(({ ctx, input }) => readLog(ctx, input)),
    version: readingApp.input(requests.documentRef).query(({ ctx, input }) => exportVersion(ctx, input)),
  }),
  usage: readingApp.query(({ ctx }) => readUsage(ctx)),
  seat: forSidesKeys.input(requests.seatRequest).mutation(({ ctx, input }) => seatLinkFor(ctx, input)),
  token: forSidesKeys.mutation(({ ctx, input }) => agentTokenFor(ctx, input)),
  resume: writingRoom.input(requests.retriable).mutation(({ ctx, input }) => resumeHostedRoom(ctx, input)),
  decide: forSide.input(requests.decisionRequest).mutation(({ ctx, input }) => decideFor(ctx, input)),
  approve: forSide.input(requests.approvalRequest).mutation(({ ctx, input }) => approveFor(ctx, input)),
  write: forSide.input(requests.sideMessageRequest).mutation(({ ctx, input }) => writeFor(ctx, input)),
  import: writingApp.input(sideFileInput).mutation(({ ctx, input }) => importForSide(ctx, input)),
  setMandate: forSide.input(requests.mandateRequest).mutation(({ ctx, input }) => setMandateFor(ctx, input)),
  close: writingRoom.mutation(({ ctx, input }) => closeHostedRoom(ctx, input.id)),
  delete: writingRoom.mutation(({ ctx, input }) => deleteHostedRoom(ctx, input.id)),
});
