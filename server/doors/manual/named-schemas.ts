import type { z } from "zod";
import { cornerLineView } from "../../agents/corner.types";
import { appComment } from "../../apps/comment.types";
import { hostedMessage, hostedRoomView } from "../../apps/hosted.types";
import { commentView } from "../../comments/comment.types";
import { snakeComment } from "../../comments/snake-case";
import { proposalRequest } from "../../coordination/input.types";
import * as record from "../../coordination/object.types";
import { proposalWritten, publishWritten } from "../../coordination/reply.types";
import { versionSummary } from "../../documents/document.types";
import { attachment } from "../../room/log/attachments";
import { messageView } from "../../room/log/message.types";
import { threadMessage } from "../../room/log/thread-message";
import { closeVoteView, participantView, roomView } from "../../room/room.types";
import { attempt, webhook } from "../../webhooks/webhook.types";
import * as apps from "../apps/apps-door";
import * as conference from "../conference/error-reply";
import * as thread from "../thread/thread.types";

/** Schemas that several replies share. The document holds each once, and generated clients take these names. */
export const NAMED_SCHEMAS: Record<string, z.ZodType> = {
  Room: roomView,
  Participant: participantView,
  CloseVote: closeVoteView,
  Message: messageView,
  File: attachment,
  CornerLine: cornerLineView,
  DocumentVersion: versionSummary,
  Comment: commentView,
  ThreadComment: snakeComment,
  HostedComment: appComment,
  ConferenceError: conference.errorReply,
  ThreadMessage: threadMessage,
  Retention: thread.retention,
  WaitGuidance: thread.waitGuidance,
  ThreadTurn: thread.postReply,
  ManagedRoom: thread.manageReply,
  RetentionExtension: thread.retentionReply,
  ThreadError: thread.errorReply,
  Webhook: webhook,
  DeliveryAttempt: attempt,
  ProposalBody: proposalRequest,
  Proposal: record.proposalView,
  ProposalWritten: proposalWritten,
  PublishWritten: publishWritten,
  SourceMessage: record.sourceView,
  PublishedRequest: record.requestView,
  Panel: record.panelView,
  Decision: record.decisionView,
  Position: record.positionView,
  AcceptedRecord: record.acceptedRecordView,
  Approval: record.approvalView,
  Annotations: record.annotationsView,
  Correction: record.correctionView,
  Supersession: record.supersessionView,
  Dispute: record.disputeView,
  DisputeReview: record.reviewView,
  Publication: record.publicationView,
  CoordinationEvent: record.eventView,
  HostedRoom: hostedRoomView,
  HostedMessage: hostedMessage,
  AppsError: apps.errorReply,
};
