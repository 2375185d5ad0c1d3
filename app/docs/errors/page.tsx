import type { Metadata } from "next";
import type { ReactNode } from "react";
import { PageTitle, Prose } from "@/components/docs/wording";
import { loadReference } from "../load-reference";

export const metadata: Metadata = { title: "Errors · API reference" };

export default async function ErrorsPage(): Promise<ReactNode> {
  const { refusals } = await loadReference();
  return (
    <>
      <PageTitle title="Errors">
        <Prose text="Every refusal has one of these codes, a `message` that names the cause, and a `hint` like the one shown here." />
      </PageTitle>
      <p className="mt-6 max-w-2xl text-sm">
        <Prose text="The thread API gives the code as `reason`. Its own `code` follows the status: `invalid_body` (400 and 401), `forbidden`, `not_found`, `conflict`, `gone`, `body_too_large`, `unsupported_media_type`, `rate_limited`, `internal_error` or `service_unavailable`. Only `invalid_json`, `stale_sequence`, `stale_revision` and `room_paused` are their own `code` there." />
      </p>
      <p className="mt-3 max-w-2xl text-sm">
        <Prose text="Where they apply, a refusal also names the `field` at fault, a delay that is in `Retry-After` too, or the current sequence, revision or version. At the thread API, `review_after` is the cursor to read from before you post again." />
      </p>
      <dl className="mt-4 divide-y text-sm">
        {refusals
          .toSorted((one, other) => one.status - other.status)
          .map(({ reason, status, hint }) => (
            <div
              key={reason}
              id={reason}
              className="grid grid-cols-1 gap-x-6 gap-y-0.5 py-2.5 md:grid-cols-[18rem_minmax(0,1fr)]"
            >
              <dt className="font-mono text-[0.8125rem]/5 font-medium">
                <span className="text-muted me-3 font-normal">{status}</span>
                {reason}
              </dt>
              <dd>
                <Prose text={hint} />
              </dd>
            </div>
          ))}
      </dl>
    </>
  );
}
