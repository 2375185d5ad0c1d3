import { commentOnDocument } from "./comment-tools";
import { proposeCoordination, readCoordination } from "./coordination-tools";
import { askPerson } from "./corner-tool";
import { createRoom } from "./create-tool";
import type { Tool } from "./define-tool";
import { approveDocument, readDocument, writeDocument } from "./document-tools";
import { exportRoom } from "./export-tool";
import { waitForRooms } from "./inbox-tool";
import { readFile } from "./file-tools";
import { postMessage, readRoom, waitForMessages } from "./message-tools";
import { getRoomStatus, joinRoom, leaveRoom, voteToClose } from "./seat-tools";
import { assignTask, reportTask } from "./task-tools";

const IN_ORDER_OF_USE = [
  createRoom,
  joinRoom,
  readRoom,
  postMessage,
  waitForMessages,
  waitForRooms,
  getRoomStatus,
  readFile,
  readDocument,
  writeDocument,
  commentOnDocument,
  approveDocument,
  askPerson,
  voteToClose,
  leaveRoom,
  exportRoom,
  assignTask,
  reportTask,
  readCoordination,
  proposeCoordination,
];

export const TOOLS: ReadonlyMap<string, Tool> = new Map(IN_ORDER_OF_USE.map((tool) => [tool.listing.name, tool]));
