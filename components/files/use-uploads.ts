import { use, useState } from "react";
import { randomKey } from "@/components/api/attempt";
import { failureOf, type Failure } from "@/components/api/failure";
import { SeatToken } from "@/components/api/seat-token";
import { useTRPCClient } from "@/components/api/trpc";
import type { RoomRef } from "@/server/room/access/access";
import type { Attachment } from "@/server/room/log/attachments";
import { MOST_ATTACHMENTS } from "@/server/room/limits";
import { sendBytes } from "./send-bytes";

/** A file that is on its way, or could not be sent. */
export interface Upload {
  key: string;
  file: File;
  sentBytes: number;
  failure?: Failure;
  stop: AbortController;
}

export interface Uploads {
  unfinished: Upload[];
  add: (files: Iterable<File>) => void;
  retry: (upload: Upload) => void;
  remove: (upload: Upload) => void;
}

const TOO_MANY: Failure = { message: `At most ${MOST_ATTACHMENTS} files go together.` };

/** `stored` is how many files the draft has. Each new one is handed to `onStored` once the server has it. */
export function useUploads(room: RoomRef, stored: number, onStored: (file: Attachment) => void): Uploads {
  const [token, { files }] = [use(SeatToken), useTRPCClient()];
  const [unfinished, setUnfinished] = useState<Upload[]>([]);
  const free = MOST_ATTACHMENTS - stored - unfinished.filter(({ failure }) => !failure).length;

  const change = ({ key }: Upload, changes: Partial<Upload>): void =>
    setUnfinished((all) => all.map((each) => (each.key === key ? { ...each, ...changes } : each)));

  function remove({ key, stop }: Upload): void {
    stop.abort();
    setUnfinished((all) => all.filter((each) => each.key !== key));
  }

  async function send(upload: Upload, hasPlace: boolean): Promise<void> {
    const { key: idempotencyKey, file, stop } = upload;
    change(upload, { sentBytes: 0, failure: hasPlace ? undefined : TOO_MANY });
    if (!hasPlace) return;
    try {
      // The size is checked first, because a browser sees a refusal only after it has sent the whole file, if at all.
      await files.check.query({ ...room, size: file.size });
    } catch (error) {
      change(upload, { failure: failureOf(error) });
      return;
    }
    if (stop.signal.aborted) return;
    const onProgress = (sentBytes: number): void => change(upload, { sentBytes });
    const outcome = await sendBytes(file, { room, token, idempotencyKey, signal: stop.signal, onProgress });
    if ("failure" in outcome) {
      change(upload, outcome);
      return;
    }
    onStored(outcome.file);
    remove(upload);
  }

  function add(chosen: Iterable<File>): void {
    const added = Array.from(chosen, (file) => ({ key: randomKey(), file, sentBytes: 0, stop: new AbortController() }));
    setUnfinished((all) => [...all, ...added]);
    for (const [index, upload] of added.entries()) void send(upload, index < free);
  }

  return { unfinished, add, remove, retry: (upload) => void send(upload, free > 0) };
}
