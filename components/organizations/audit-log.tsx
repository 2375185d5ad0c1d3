import type { ReactNode } from "react";
import { dashboardPath } from "@/components/dashboard/sections";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { PageLinks } from "@/components/ui/page-links";
import { Setting } from "@/components/ui/setting";
import { LocalTime } from "@/components/ui/time";
import { AUDIT_KINDS, type AuditKind } from "@/server/accounts/organizations/audit-kinds";
import type { AuditPage } from "@/server/accounts/organizations/organization.types";
import { AuditSentence } from "./audit-sentence";

const KIND_LABELS: Record<AuditKind, string> = {
  room: "Rooms",
  retention: "Retention",
  member: "Members",
  invitation: "Invitations",
  token: "Tokens",
  app: "Apps",
  organization: "Organization",
};

interface AuditLogProps {
  organizationId: string;
  page: AuditPage;
  kind: AuditKind | undefined;
  isFirstPage: boolean;
}

export function AuditLog({ organizationId, page, kind, isFirstPage }: AuditLogProps): ReactNode {
  const { entries, nextCursor } = page;
  function addressOf(ofKind: AuditKind | undefined, from?: number): string {
    const query = [ofKind && `kind=${ofKind}`, from && `from=${from}`].filter(Boolean).join("&");
    return dashboardPath(organizationId, `/audit${query && `?${query}`}`);
  }
  return (
    <Setting
      title="Audit log"
      about="Who changed what, newest first. Once a room is erased, a short mark stands in for its name."
    >
      <nav aria-label="Kind of change" className="flex flex-wrap gap-1.5">
        {[undefined, ...AUDIT_KINDS].map((each) => (
          <Link
            key={each ?? "all"}
            href={addressOf(each)}
            aria-current={each === kind ? "true" : undefined}
            className="bg-well text-muted hover:text-ink aria-[current]:bg-accent aria-[current]:text-on-accent flex h-7 items-center rounded-full px-3 text-xs font-medium"
          >
            {each ? KIND_LABELS[each] : "All"}
          </Link>
        ))}
      </nav>
      {entries.length === 0 ? (
        <EmptyState title="Nothing of this kind yet">Changes appear here as they are made.</EmptyState>
      ) : (
        <ol aria-label="Changes" className="divide-y">
          {entries.map((entry) => (
            <li key={entry.entryId} className="overflow-clip py-3 wrap-anywhere">
              <p className="text-sm">
                <AuditSentence entry={entry} />
              </p>
              <p className="text-muted mt-0.5 text-xs">
                <LocalTime value={entry.createdAt} />
                {entry.actor.email && ` · ${entry.actor.email}`}
              </p>
            </li>
          ))}
        </ol>
      )}
      <PageLinks newest={!isFirstPage && addressOf(kind)} older={nextCursor !== null && addressOf(kind, nextCursor)} />
    </Setting>
  );
}
