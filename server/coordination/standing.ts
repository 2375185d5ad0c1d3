import { quoted } from "../platform/names";
import { Refusal } from "../platform/refusal";
import type { Entry, Revision } from "./log";
import type { RecordReader } from "./record-reader";

// Checks on what may still be done with a proposal.

export const hasEnded = ({ status }: { status: string | null }): boolean =>
  status === "rejected" || status === "withdrawn";

/** Whether a proposal can no longer be revised. A decision can until it is accepted, and others until published. */
export async function isSettled(
  record: RecordReader,
  { id, status, subject: kind }: Entry<"proposal">,
): Promise<boolean> {
  return kind === "decision.proposal" ? (await record.count("record", { parent: id })) > 0 : status === "published";
}

export function refuseIfEnded(entry: Entry<"proposal" | "revision">): void {
  if (hasEnded(entry)) throw new Refusal("proposal_ended", `This proposal was ${String(entry.status)}.`);
}

export function refuseUnlessNewest(newest: Revision, revision: number): void {
  if (revision === newest.revision) return;
  const message = `Revision ${revision} is not this proposal's newest: ${quoted(newest.speaker.label)} made revision ${newest.revision}.`;
  const hint = `Read revision ${newest.revision}, and send \`revision\` ${newest.revision} if you agree with it.`;
  throw new Refusal("newer_revision", message, { field: "revision" }, hint);
}
