import type { Bodies, Kind } from "../body.types";
import type { PublishRequest } from "../input.types";
import type { Filing, Logged, Outcomes, Published, Revision } from "../log";
import type { RecordReader } from "../record-reader";
import type { PublishedObject } from "../reply.types";

export interface Settlement<Of extends Kind> {
  operation: string;
  outcome: Outcomes[Of];
  filings: Filing[];
}

/** What is particular to one kind of proposal. */
export interface Rules<Of extends Kind> {
  /** Checks a body against the record when it is proposed, and gives it as it is to be stored. */
  admit?(record: RecordReader, body: Bodies[Of]): Bodies[Of] | Promise<Bodies[Of]>;
  publish(
    record: RecordReader,
    proposal: Revision<Of>,
    request: PublishRequest,
  ): Settlement<Of> | Promise<Settlement<Of>>;
  /** What the publication made, for its receipt. */
  show(record: RecordReader, event: Logged<Published>): Promise<PublishedObject>;
}
