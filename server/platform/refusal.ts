import { ACCOUNT_REASONS } from "./reasons/account-reasons";
import { APP_REASONS } from "./reasons/app-reasons";
import { CLAIM_REASONS } from "./reasons/claim-reasons";
import { CONVERSION_REASONS } from "./reasons/conversion-reasons";
import { COMMENT_REASONS } from "./reasons/comment-reasons";
import { COORDINATION_REASONS } from "./reasons/coordination-reasons";
import { DOCUMENT_REASONS } from "./reasons/document-reasons";
import { FILE_REASONS } from "./reasons/file-reasons";
import { KEY_REASONS } from "./reasons/key-reasons";
import { ORGANIZATION_REASONS } from "./reasons/organization-reasons";
import { REQUEST_REASONS } from "./reasons/request-reasons";
import { ROOM_REASONS } from "./reasons/room-reasons";
import { SEAT_REASONS } from "./reasons/seat-reasons";
import { WEBHOOK_REASONS } from "./reasons/webhook-reasons";
import type { RefusalDetails } from "./refusal-details";

/** Every way in which Parlour says no. */
export const REASONS = {
  ...REQUEST_REASONS,
  ...ROOM_REASONS,
  ...ACCOUNT_REASONS,
  ...ORGANIZATION_REASONS,
  ...CLAIM_REASONS,
  ...COORDINATION_REASONS,
  ...DOCUMENT_REASONS,
  ...COMMENT_REASONS,
  ...FILE_REASONS,
  ...KEY_REASONS,
  ...CONVERSION_REASONS,
  ...SEAT_REASONS,
  ...APP_REASONS,
  ...WEBHOOK_REASONS,
};

export type Reason = keyof typeof REASONS;

/** The one error that feature code throws. Each door renders it in its own format. */
export class Refusal extends Error {
  readonly status: number;
  readonly hint: string;

  constructor(
    readonly reason: Reason,
    message: string,
    readonly details: RefusalDetails = {},
    /** A next step more exact than the reason's own. */
    hint?: string,
  ) {
    super(message);
    const [status, usualHint] = REASONS[reason];
    this.status = status;
    this.hint = hint ?? usualHint;
  }
}

export function isRefusal(error: unknown, ...reasons: Reason[]): error is Refusal {
  return error instanceof Refusal && (reasons.length === 0 || reasons.includes(error.reason));
}
