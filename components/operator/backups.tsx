"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { FailureNotice } from "@/components/api/failure-notice";
import { usePageApi } from "@/components/api/use-page-api";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Row } from "@/components/ui/row";
import { Setting } from "@/components/ui/setting";
import { RelativeTime } from "@/components/ui/time";
import type { KeptBackup } from "@/server/operator/operator.types";
import { formatBytes } from "@/server/platform/byte-sizes";

const TIMEOUT_MS = 30 * 60_000;

export function Backups({ backups }: { backups: KeptBackup[] | null }): ReactNode {
  const { operator } = usePageApi();
  const backUp = useMutation({
    mutationFn: () => operator.backUp.mutate(undefined, { signal: AbortSignal.timeout(TIMEOUT_MS) }),
  });
  return (
    <Setting title="Backups" about="One is kept for each day. They hold every message, so they stay on the server.">
      {!backups ? (
        <Notice tone="caution">
          No daily backups are made. Set <code>BACKUP_DIR</code>, or run <code>parlour admin backup FILE</code>.
        </Notice>
      ) : (
        <>
          {backups.length === 0 ? (
            <Notice tone="caution">There is none yet. If this lasts, the server’s log says why.</Notice>
          ) : (
            <ul aria-label="Backups" className="divide-y">
              {backups.map(({ name, bytes, writtenAt }) => (
                <Row key={name} label={name}>
                  {formatBytes(bytes)} · written <RelativeTime value={writtenAt} />
                </Row>
              ))}
            </ul>
          )}
          <Button variant="secondary" className="self-start" busy={backUp.isPending} onClick={() => backUp.mutate()}>
            Back up now
          </Button>
          {backUp.isSuccess && <Notice tone="good">Today’s backup is written anew.</Notice>}
          <FailureNotice error={backUp.error} />
        </>
      )}
    </Setting>
  );
}
