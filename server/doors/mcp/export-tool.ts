import { z } from "zod";
import { jsonBytes } from "../../platform/page-budget";
import type { Line } from "../../room/log/line";
import { captureRoom, FORMATS } from "../thread/export-thread";
import { defineTool } from "./define-tool";
import { RESULT_BYTES } from "./result-size";
import { asParticipant, callerWith, roomIdOf } from "./room-args";

export const exportRoom = defineTool({
  name: "export_room",
  description: "A room's whole record as one document. If truncated, download_url has all of it.",
  effect: "reads",
  args: { ...asParticipant, format: z.enum(["markdown", "json"]).default("markdown") },
  async run(call, { room_url: url, participant_token: token, format }) {
    const extension = format === "json" ? "json" : "md";
    const { type, render } = FORMATS[extension];
    const snapshot = await captureRoom(callerWith(call, token), roomIdOf(call, url));

    // The export is rendered a line at a time, so that it can stop after a whole one.
    let rendering = 0;
    async function* oneByOne(): AsyncGenerator<Line[]> {
      for await (const page of snapshot.lines) {
        for (const line of page) {
          rendering = line.seq;
          yield [line];
        }
      }
    }
    const result = {
      format,
      content_type: type,
      content: "",
      truncated: false,
      next_after: 0,
      download_url: `${call.env.peer.origin}/${snapshot.facts.roomId}/export.${extension}`,
    };
    let left = RESULT_BYTES;
    for await (const part of render({ ...snapshot, lines: oneByOne() })) {
      left -= jsonBytes(part);
      if (left < 0) return { ...result, truncated: true };
      result.content += part;
      result.next_after = rendering;
    }
    return result;
  },
});
