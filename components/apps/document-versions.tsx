import { skipToken, useMutation, useQuery } from "@tanstack/react-query";
import { Check } from "lucide-react";
import { useState, type ReactNode } from "react";
import { FailureNotice } from "@/components/api/failure-notice";
import { useTRPC } from "@/components/api/trpc";
import { Markdown } from "@/components/markdown/markdown";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Select } from "@/components/ui/input";
import { Tabs } from "@/components/ui/tabs";
import { WordChanges } from "@/components/ui/word-changes";
import type { HostedRoomView } from "@/server/apps/hosted.types";
import type { RoomAddress } from "./use-hosted-room";

const TABS = [
  { value: "text", label: "Text" },
  { value: "changes", label: "Changes" },
] as const;

/** A version never changes, so each is fetched once. Before the first there is no text. */
function useVersion(address: RoomAddress, version: number, isWanted: boolean): { text?: string; error: unknown } {
  const input = isWanted && version > 0 ? { ...address, version } : skipToken;
  const { data, error } = useQuery(useTRPC().hosted.document.queryOptions(input, { staleTime: Infinity }));
  return { text: version === 0 ? "" : data?.text, error };
}

interface DocumentProps {
  address: RoomAddress;
  sides: HostedRoomView["sides"];
  document: NonNullable<HostedRoomView["document"]>;
  canAct: boolean;
}

export function DocumentVersions({ address, sides, document, canAct }: DocumentProps): ReactNode {
  const [tab, setTab] = useState<"text" | "changes">("text");
  const [older, showOlder] = useState<number | null>(null);
  const version = older ?? document.version;
  const shown = useVersion(address, version, older !== null);
  const before = useVersion(address, version - 1, tab === "changes");
  const text = older === null ? document.text : shown.text;
  const versions = Array.from({ length: document.version }, (_, index) => document.version - index);
  const approve = useMutation(useTRPC().hosted.approve.mutationOptions());

  return (
    <>
      <div className="relative flex min-h-0 grow">
        <Select
          aria-label="Version"
          value={version}
          onChange={(chosen) => showOlder(chosen === document.version ? null : chosen)}
          options={versions.map((each) => [each, `Version ${each}`])}
          className="absolute end-0 top-0 h-8"
        />
        <Tabs
          label="Document view"
          tabs={TABS}
          value={tab}
          onChange={setTab}
          className="flex min-w-0 grow flex-col"
          panelClassName="flex min-h-0 grow pt-0"
        >
          <div
            role="region"
            aria-label="The document"
            tabIndex={0}
            className="min-w-0 grow overflow-y-auto pt-4 -outline-offset-2"
          >
            {text !== undefined && tab === "text" && <Markdown text={text} />}
            {text !== undefined && tab === "changes" && before.text !== undefined && (
              <p dir="auto" className="font-mono text-[0.8125rem]/6 wrap-anywhere whitespace-pre-wrap">
                <WordChanges before={before.text} after={text} />
              </p>
            )}
          </div>
        </Tabs>
      </div>
      <FailureNotice error={approve.error ?? shown.error ?? before.error} />
      <ul aria-label="Approvals" className="flex flex-col gap-2 border-t pt-3 text-sm">
        {sides.map(({ ref, name }) => (
          <li key={ref} className="flex min-h-8 items-center justify-between gap-3">
            <bdi className="min-w-0 font-medium wrap-anywhere">{name}</bdi>
            {document.approvals[ref] ? (
              <Badge tone="good">
                <Check aria-hidden /> Approved version {document.version}
              </Badge>
            ) : canAct && older === null ? (
              <Button
                variant="secondary"
                size="sm"
                aria-label={`Approve version ${version} for ${name}`}
                disabled={approve.isPending}
                onClick={() => approve.mutate({ ...address, ref, version })}
              >
                Approve version {version}
              </Button>
            ) : (
              <Badge>Not approved</Badge>
            )}
          </li>
        ))}
      </ul>
    </>
  );
}
