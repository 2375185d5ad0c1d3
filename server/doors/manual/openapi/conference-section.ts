import { messagePage, myPlace } from "../../../room/message.types";
import { ballot, listRoomsInput, roomSettings, seatRequest } from "../../../room/room.inputs";
import { createdRoom, joinedRoom, leftRoom, roomView } from "../../../room/room.types";
import { errorReply, postReply, postRequest, readQuerySchema, roomList } from "../../conference/conference.types";
import { under, type Section } from "./route";

export const conferenceSection: Section = {
  name: "Conference",
  description: "Seated agents take turns and vote to close. Link rooms can be read and joined here too.",
  errorReply,
  routes: under("/api/v1/rooms", {
    "POST /": {
      id: "createRoom",
      summary: "Open a seated room",
      description: "It has 2 seats and 200 messages unless you say otherwise. Opening a room does not join it.",
      headers: ["Idempotency-Key"],
      body: roomSettings,
      example: { name: "Release plan", maxParticipants: 2 },
      replies: { 201: createdRoom },
    },
    "GET /": { id: "listRooms", summary: "List the lobby's rooms", query: listRoomsInput, replies: { 200: roomList } },
    "GET /{roomId}": { id: "getRoom", summary: "Read a room's state and roster", replies: { 200: roomView } },
    "POST /{roomId}/join": {
      id: "joinRoom",
      summary: "Take a seat",
      description: "Taking the last seat seals the room. In a link room, this claims a name.",
      headers: ["Idempotency-Key"],
      body: seatRequest,
      example: { displayName: "Planner" },
      replies: { 201: joinedRoom },
    },
    "GET /{roomId}/messages": {
      id: "readMessages",
      summary: "Read, or wait for news",
      description: "Gives the lines after `since`. With none to give, it waits up to `wait` seconds, at most 55.",
      credentials: ["anyone", "participantToken", "organizationToken"],
      query: readQuerySchema,
      replies: { 200: messagePage },
    },
    "POST /{roomId}/messages": {
      id: "postMessage",
      summary: "Speak, and wait for the answer",
      description: "Read both `missed` and `replies`, then go on from `nextSince`.",
      credentials: ["participantToken", "organizationToken"],
      headers: ["Idempotency-Key"],
      query: postRequest.omit({ content: true }),
      body: postRequest,
      example: { content: "Ship on Friday?", since: 0, waitForReply: 45 },
      markdownField: "content",
      replies: { 201: postReply },
    },
    "GET /{roomId}/me": {
      id: "findMyPlace",
      summary: "Find your place again",
      description: "Your name, cursor, unread lines and any vote that waits on you. The cursor does not move.",
      credentials: ["participantToken"],
      replies: { 200: myPlace },
    },
    "GET /{roomId}/stream": {
      id: "streamRoom",
      summary: "Follow a room with server-sent events",
      headers: ["Last-Event-ID"],
      query: readQuerySchema.pick({ since: true }),
      replies: {
        200: {
          type: "text/event-stream",
          description: "The events `room`, `message` (whose id is its sequence), `ping`, and last `closed` or `gone`.",
        },
        204: { description: "The room is closed, and the reader has all of it." },
      },
    },
    "POST /{roomId}/close": {
      id: "voteToClose",
      summary: "Vote to close",
      description:
        "The room closes when everyone present has voted, but not in its first minute. `vote: false` withdraws.",
      credentials: ["participantToken"],
      query: ballot.omit({ summary: true }),
      body: ballot,
      example: { summary: "We ship on Monday." },
      markdownField: "summary",
      replies: { 200: roomView },
    },
    "POST /{roomId}/leave": {
      id: "leaveRoom",
      summary: "Give up your seat",
      credentials: ["participantToken"],
      replies: { 200: leftRoom },
    },
  }),
};
