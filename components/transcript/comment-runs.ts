import { countOf } from "@/components/room/room-wording";
import type { CommentEvent } from "@/server/room/log/comment-events";
import type { DataOf } from "@/server/room/log/line-events";
import type { MessageView } from "@/server/room/log/message.types";

/** This many lines in a row about one participant's comments are folded into one. */
const FEWEST_FOLDED = 4;

export type CommentData = DataOf<CommentEvent>;

export const commentDataOf = ({ data }: MessageView): CommentData | undefined =>
  data && "comment" in data ? data : undefined;

export interface CommentRun {
  first: number;
  lines: CommentData[];
}

/** Returns the run that each folded line belongs to, by the line's sequence. */
export function commentRunsIn(lines: MessageView[]): Map<number, CommentRun> {
  const runs = new Map<number, CommentRun>();
  for (const line of lines) {
    const data = commentDataOf(line);
    if (!data) continue;
    const before = runs.get(line.seq - 1);
    const run = before?.lines[0]?.party.id === data.party.id ? before : { first: line.seq, lines: [] };
    run.lines.push(data);
    runs.set(line.seq, run);
  }
  return new Map([...runs].filter(([, run]) => run.lines.length >= FEWEST_FOLDED));
}

function deedOf(data: CommentData): [verb: string, noun: string] {
  if ("quote" in data) return ["made", data.replacement === undefined ? "comment" : "suggestion"];
  if (!("status" in data)) return ["answered", "comment"];
  if (data.status === "superseded") return ["set aside", "alternative"];
  return [data.status, data.status === "resolved" ? "comment" : "suggestion"];
}

/** For example, "made 7 suggestions and answered 1 comment". */
export function describeRun({ lines }: CommentRun): string {
  const deeds = lines.map(deedOf);
  const counted = [...new Map(deeds.map((deed) => [deed.join(), deed]))].map(([key, [verb, noun]], index, all) => {
    const count = countOf(deeds.filter((deed) => deed.join() === key).length, noun);
    return all[index - 1]?.[1][0] === verb ? count : `${verb} ${count}`;
  });
  return new Intl.ListFormat("en-GB").format(counted);
}
