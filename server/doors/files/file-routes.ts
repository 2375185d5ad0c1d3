import { z } from "zod";
import { fileName } from "../../files/file.inputs";
import { Refusal } from "../../platform/refusal";
import { attachment } from "../../room/log/attachments";
import type { Call } from "../call";
import { NO_QUERY } from "../read-query";
import { route, type Route } from "../route";
import { NOT_A_FORM_HINT as hint } from "./file-as-body";
import { sendFile } from "./send-file";

/** Refuses forms and compressed bodies, because storing their bytes would not give the intended file. */
function refuseWrapped({ req }: Call): void {
  if (/^multipart\/form-data/i.test(req.header("content-type") ?? "")) {
    throw new Refusal("unsupported_media_type", "This route takes a file's raw bytes, not a form.", {}, hint);
  }
  const encoding = req.header("content-encoding") ?? "";
  if (!/^(?:identity)?$/i.test(encoding)) {
    const message = `This route does not take the Content-Encoding ${encoding.slice(0, 80)}, or any other.`;
    throw new Refusal("unsupported_media_type", message, {}, hint);
  }
}

/** The request stays open when an upload stops reading, because closing it would keep the refusal from being sent. */
async function* bodyOf({ env: { outgoing }, req }: Call): AsyncGenerator<Uint8Array> {
  if (req.header("expect")) outgoing.writeContinue?.();
  yield* outgoing.req.iterator({ destroyOnReturn: false });
}

const uploadFile = route("POST /:roomId/files", {
  id: "uploadFile",
  summary: "Upload a file",
  description:
    "The body is the file's raw bytes, by default up to 10 MiB. Name its `id` in the `files` of a message or a version within an hour, or it is erased. Other people's unused uploads take none of your space, so naming a file can get `room_files_full` too. An upload is cut off when 30 seconds bring less than 64 KiB.",
  credentials: ["participantToken", "organizationToken", "anyone"],
  headers: ["Idempotency-Key"],
  guard: refuseWrapped,
  query: z.strictObject({ name: fileName.describe("The file's name, in any script.") }),
  takesBytes: true,
  replies: { 201: attachment },
  async handle({ call, caller, room, query: { name }, idempotencyKey, response }) {
    const length = call.req.header("content-length");
    const size = length ? Math.min(Number(length), Number.MAX_SAFE_INTEGER) : undefined;
    const file = await caller.files.upload({ ...room, name, size, idempotencyKey, bytes: bodyOf(call) });
    response.headers.location = file.url;
    return file;
  },
});

const BYTES = "application/octet-stream";

/** The conference door mounts these. */
export const fileRoutes = [
  uploadFile,
  route("GET /:roomId/files", {
    id: "listFiles",
    summary: "List the files that messages and versions name",
    query: NO_QUERY,
    replies: { 200: z.strictObject({ files: z.array(attachment) }) },
    handle: async ({ caller, params }) => ({ files: await caller.files.list(params) }),
  }),
  route("GET /:roomId/files/:fileId", {
    id: "downloadFile",
    summary: "Download a file",
    description:
      "It takes one `Range`, `If-Range` and `If-None-Match`. Only PNG, JPEG, GIF and WebP are served inline. Every other file, HTML and SVG included, is a download.",
    replies: {
      200: { type: BYTES, description: "The file." },
      206: { type: BYTES, description: "The bytes that `Range` asked for." },
      304: { description: "The file is the one that `If-None-Match` names." },
    },
    handle: sendFile,
  }),
];

export const threadFileRoutes: Route[] = fileRoutes.map((each) => ({
  ...each,
  id: `${each.id}InThread`,
  sameAs: each.id,
}));

export const uploadAsOwner: Route = {
  ...uploadFile,
  path: "/files",
  id: "uploadAsOwner",
  summary: "Upload as the owner",
};
