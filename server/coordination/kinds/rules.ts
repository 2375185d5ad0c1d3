import type { Bodies, Kind } from "../body.types";
import type { PublishRequest } from "../input.types";
import type { IndexRow, Logged, Outcomes, Published, Revision } from "../log";
import type { RecordReader } from "../record-reader";
import type { PublishedObject } from "../reply.types";

export interface Settlement<Of extends Kind> {
  operation: string;
  outcome: Outcomes[Of];
  indexRows: IndexRow[];
}

/** The rules that are specific to one kind of proposal. */
export interface Rules<Of extends Kind> {
  /** Checks a proposed body against the record, and returns it in the form to store. */
  admit?(record: RecordReader, body: Bodies[Of]): Bodies[Of] | Promise<Bodies[Of]>;
  publish(
    record: RecordReader,
    proposal: Revision<Of>,
    request: PublishRequest,
  ): Settlement<Of> | Promise<Settlement<Of>>;
  /** Returns what the publication created, for the reply. */
  show(record: RecordReader, event: Logged<Published>): Promise<PublishedObject>;
}
