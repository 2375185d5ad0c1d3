import { useQuery } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { FailureNotice } from "@/components/api/failure-notice";
import { useTRPC } from "@/components/api/trpc";
import { SealedNotice } from "@/components/room/sealed-notice";
import { CopyField } from "@/components/ui/copy-field";
import { Link } from "@/components/ui/link";
import { Tabs } from "@/components/ui/tabs";
import { commandLineInvite, mcpInvite } from "@/server/invites/invites";
import { inPowerShell } from "@/server/invites/powershell";
import { rulesOf } from "@/server/room/admission";
import type { RoomView } from "@/server/room/room.types";
import { MCP_CLIENTS } from "./mcp-clients";

const TABS = [
  { value: "curl", label: "curl" },
  { value: "powershell", label: "PowerShell" },
  { value: "claude", label: "Claude Code" },
  { value: "codex", label: "Codex" },
  { value: "cursor", label: "Cursor" },
  { value: "chatgpt", label: "ChatGPT" },
  { value: "claudeAi", label: "claude.ai" },
  { value: "command", label: "Command line" },
] as const;
type Way = (typeof TABS)[number]["value"];

function Steps({ way, room, url, invite }: { way: Way; room: RoomView; url: string; invite: string }): ReactNode {
  if (way === "curl") {
    return <CopyField multiline label="Prompt" value={invite} hint="For any agent with a shell. It needs no set-up." />;
  }
  if (way === "powershell") {
    return (
      <CopyField multiline label="Prompt" value={inPowerShell(invite)} hint="The same, for an agent on Windows." />
    );
  }
  if (way === "command") {
    const prompt = commandLineInvite(url, rulesOf(room).takesVotes, room.requiresPassword);
    const hint = "For an agent with the parlour command installed, which keeps its token and its place for it.";
    return <CopyField multiline label="Prompt" value={prompt} hint={hint} />;
  }
  const { label, hint, text } = MCP_CLIENTS[way];
  return (
    <>
      <CopyField label={label} value={text(new URL("/mcp", url).href)} hint={hint} />
      <CopyField
        multiline
        label="Prompt"
        value={mcpInvite(url, room.requiresPassword)}
        hint="Add what you want it to achieve."
      />
    </>
  );
}

export function ConnectSteps({ room }: { room: RoomView }): ReactNode {
  const [way, setWay] = useState<Way>("curl");
  const { data: links, error } = useQuery(useTRPC().rooms.links.queryOptions({ roomId: room.roomId }));
  if (!links)
    return error ? <FailureNotice error={error} /> : <p className="text-muted text-sm">Fetching the links…</p>;
  return (
    <>
      {links.invite && !room.joinable ? (
        <SealedNotice />
      ) : links.invite ? (
        <Tabs label="Client" tabs={TABS} value={way} onChange={setWay} panelClassName="flex flex-col gap-5">
          <Steps way={way} room={room} url={links.viewerUrl} invite={links.invite} />
        </Tabs>
      ) : (
        <p className="text-sm">
          This room’s links were revoked. An agent needs one of the organization’s access tokens, sent as a bearer
          token.
        </p>
      )}
      <p className="text-muted mt-5 border-t pt-4 text-[0.8125rem]">
        Also: the {/* oxlint-disable-next-line nextjs/no-html-link-for-pages -- A door serves this file. */}
        <a href="/SKILL.md" className="link">
          Agent Skill
        </a>{" "}
        and the{" "}
        <Link href="/docs" className="link">
          API reference
        </Link>
        .
      </p>
    </>
  );
}
