import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { titleOf } from "@/server/coordination/content";
import { FieldList, Name } from "../parts";
import { useNewestRevision } from "../use-record-reads";
import { fieldsOf } from "../wording";

interface NewerRevisionProps {
  id: string;
  /** The revision that the form would replace. */
  seen: number;
  onSeen: (revision: number) => void;
}

/** What someone else has made of a proposal while it is being revised here. */
export function NewerRevision({ id, seen, onSeen }: NewerRevisionProps): ReactNode {
  const newest = useNewestRevision(id);
  if (!newest || newest.revision <= seen) return null;
  return (
    <Notice tone="caution">
      <div className="flex flex-col items-start gap-2">
        <p>
          Meanwhile <Name label={newest.rebased_by ?? newest.actor_label} /> has made revision {newest.revision}:
        </p>
        <FieldList fields={{ Title: titleOf(newest), ...fieldsOf(newest) }} />
        <Button size="sm" variant="secondary" onClick={() => onSeen(newest.revision)}>
          Let mine replace it
        </Button>
      </div>
    </Notice>
  );
}
