import { failureOf, type Failure } from "@/components/api/failure";
import { PAGE_WORDS } from "@/components/api/page-words";
import { headersFor } from "@/components/api/trpc";
import type { ErrorReply } from "@/server/doors/thread/thread.types";
import type { RoomRef } from "@/server/room/access/access";
import type { Attachment } from "@/server/room/log/attachments";

interface Sending {
  room: RoomRef;
  token: string | undefined;
  idempotencyKey: string;
  signal: AbortSignal;
  onProgress: (sentBytes: number) => void;
}

function pathOf({ roomId, manageToken, asOwner }: RoomRef): string {
  if (manageToken) return `/manage/${roomId}/${manageToken}/files`;
  return asOwner ? `/${roomId}/manage/files` : `/${roomId}/files`;
}

function failureIn({ status, response }: XMLHttpRequest): Failure {
  const { error } = (response ?? {}) as Partial<ErrorReply>;
  if (error)
    return { message: error.message, hint: error.hint, ...PAGE_WORDS[error.reason as keyof typeof PAGE_WORDS] };
  // A proxy in front of the server has a limit of its own.
  return status === 413 ? { message: "This file is too large for the server." } : failureOf(null);
}

/** Uploads a file. It uses XMLHttpRequest because `fetch` does not report an upload's progress. */
export function sendBytes(file: File, sending: Sending): Promise<{ file: Attachment } | { failure: Failure }> {
  const { room, token, idempotencyKey, signal, onProgress } = sending;
  const request = new XMLHttpRequest();
  request.open("POST", `${pathOf(room)}?name=${encodeURIComponent(file.name.toWellFormed())}`);
  request.responseType = "json";
  request.setRequestHeader("Idempotency-Key", idempotencyKey);
  for (const [name, value] of Object.entries(headersFor(token))) request.setRequestHeader(name, value);
  request.upload.onprogress = ({ loaded }) => onProgress(loaded);
  signal.addEventListener("abort", () => request.abort());
  return new Promise((resolve) => {
    request.onloadend = () =>
      resolve(request.status === 201 ? { file: request.response as Attachment } : { failure: failureIn(request) });
    request.send(file);
  });
}
