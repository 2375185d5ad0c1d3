import type { ReactNode } from "react";
import { EmptyState } from "@/components/ui/empty-state";
import { PageLinks } from "@/components/ui/page-links";
import { Setting } from "@/components/ui/setting";
import { LocalTime } from "@/components/ui/time";
import type { OperatorLog as Log } from "@/server/operator/operator.types";

export function OperatorLog({ log, isFirstPage }: { log: Log; isFirstPage: boolean }): ReactNode {
  const { entries, nextCursor } = log;
  return (
    <Setting title="Audit log" about="What operators have done, here and on the command line, newest first.">
      {entries.length === 0 ? (
        <EmptyState title="Nothing here" />
      ) : (
        <ol aria-label="Actions" className="divide-y">
          {entries.map(({ id, action, subject, actorName, actorEmail, createdAt }) => (
            <li key={id} className="py-3 wrap-anywhere first:pt-0">
              <p className="text-sm">
                <code className="font-semibold">{action}</code> <bdi>{subject}</bdi>
              </p>
              <p className="text-muted mt-0.5 text-xs">
                <LocalTime value={createdAt} /> · <bdi>{actorEmail === null ? "The command line" : actorName}</bdi>
                {actorEmail && ` · ${actorEmail}`}
              </p>
            </li>
          ))}
        </ol>
      )}
      <PageLinks newest={!isFirstPage && "/admin/log"} older={nextCursor !== null && `/admin/log?from=${nextCursor}`} />
    </Setting>
  );
}
