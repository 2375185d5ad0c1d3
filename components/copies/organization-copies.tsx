"use client";

import type { ReactNode } from "react";
import { ConfirmButton } from "@/components/api/confirm-dialog";
import { usePageApi } from "@/components/api/use-page-api";
import { DialogButton } from "@/components/ui/dialog";
import { Row } from "@/components/ui/row";
import { LocalTime } from "@/components/ui/time";
import type { CopyView } from "@/server/copies/copy.types";
import { CopyVersions } from "./copy-versions";

/** A room's name is erased with the room, so a copy goes by the parties of its last version. */
function titleOf({ versions }: CopyView): string {
  const names = versions.at(-1)?.parties.map(({ name }) => name) ?? [];
  return `Agreement of ${new Intl.ListFormat("en").format(names)}`;
}

interface OrganizationCopiesProps {
  organizationId: string;
  copies: CopyView[];
  mayGiveUp: boolean;
}

/** What the organization's seats agreed in rooms that are gone, or that have shut those seats out. */
export function OrganizationCopies({ organizationId, copies, mayGiveUp }: OrganizationCopiesProps): ReactNode {
  const api = usePageApi();
  return (
    <section aria-labelledby="kept-copies" className="mt-10">
      <h2 id="kept-copies" className="border-b pb-2 font-serif text-2xl tracking-tight">
        Copies of agreements
      </h2>
      <p className="text-muted my-3 text-sm">
        These rooms are gone, or no longer open to the organization. Download what you need while it is kept.
      </p>
      <ul className="divide-y">
        {copies.map((copy) => (
          <Row
            key={copy.participantId}
            label={titleOf(copy)}
            controls={
              <div className="flex gap-2">
                <DialogButton label="Read" title={titleOf(copy)} dialogClassName="max-w-3xl">
                  {() => <CopyVersions copy={copy} />}
                </DialogButton>
                {mayGiveUp && (
                  <ConfirmButton
                    title="Give up this copy?"
                    consequence="Nobody in the organization can open it again, so download it first. The other parties keep theirs. This cannot be undone."
                    verb="Give it up"
                    act={() =>
                      api.copies.giveUpForOrganization.mutate({ organizationId, participantId: copy.participantId })
                    }
                  >
                    Give up
                  </ConfirmButton>
                )}
              </div>
            }
          >
            Kept for <bdi>{copy.name}</bdi> until <LocalTime value={copy.keptUntil} />
          </Row>
        ))}
      </ul>
    </section>
  );
}
