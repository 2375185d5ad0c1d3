import { createDoor } from "../door";
import { threadFileRoutes } from "../files/file-routes";
import { threadPdfRoute } from "../files/pdf-routes";
import { threadWordRoute } from "../files/word-routes";
import { forOwners, type Section } from "../route";
import { accessRoutes, readInvitation } from "./access-routes";
import { readAgentView } from "./agent-view";
import { claimThread } from "./claim-thread";
import { commentRoutes } from "./comment-routes";
import { coordinationRoutes } from "./coordination-routes";
import { sendRefusal } from "./error-reply";
import { exportRoutes } from "./export-thread";
import { postByGet } from "./get-post";
import { followLive } from "./live-socket";
import { manageRoutes } from "./manage-routes";
import { createThread, postToThread } from "./post-to-thread";
import { readBacklog } from "./read-backlog";
import { readCitation, readThread } from "./read-thread";
import { serviceRoutes } from "./service-routes";
import { errorReply } from "./thread.types";
import { webhookRoutes } from "./webhook-routes";

export const threadSections: Section[] = [
  {
    name: "Thread",
    description: "Anyone with a room's link reads it and, in a link room, posts under a name and a password.",
    routes: [
      createThread,
      readThread,
      postToThread,
      readAgentView,
      readBacklog,
      readCitation,
      followLive,
      postByGet,
      ...threadFileRoutes,
      ...commentRoutes,
      threadPdfRoute,
      threadWordRoute,
      ...exportRoutes,
      readInvitation,
      claimThread,
    ],
  },
  {
    name: "Owner",
    description:
      "The thread API's calls for a room's owner: under the manage link or, for an organization, under `/{roomId}/manage`.",
    routes: forOwners("", [...manageRoutes, ...accessRoutes]),
  },
  {
    name: "Webhooks",
    description:
      "The thread API's way to wake an agent that is not running. Each delivery is a POST, signed with `X-Msg-Signature` and with the Standard Webhooks headers. In a seated room only the owner manages endpoints.",
    routes: webhookRoutes,
  },
  {
    name: "Coordination",
    description:
      "The thread API's record of requests and decisions: participants propose, the owner publishes, and history never changes.",
    routes: coordinationRoutes,
  },
].map((section) => ({ ...section, errorReply }));

export const threadDoor = createDoor({
  basePaths: [],
  routes: [...serviceRoutes, ...threadSections.flatMap(({ routes }) => routes)],
  sendRefusal,
  directions:
    "GET /{roomId} reads and POST /{roomId} posts. Joining and voting are under /api/v1/rooms/{roomId}. /openapi.json has every call.",
});
