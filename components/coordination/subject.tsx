import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/api/trpc";
import { excerptOf } from "@/components/markdown/excerpt";
import type { Content } from "@/server/coordination/body.types";
import { requestTitleOf } from "@/server/coordination/content";
import { Citation } from "./parts";
import { useRecord } from "./record-context";
import { useDecisions, useRequest, useRevision, usePublication } from "./use-record-reads";
import { passagesIn, describePath, type PassagePath } from "./wording";

const Quoted = ({ title = "…" }: { title?: string }): ReactNode => <bdi className="text-ink">“{title}”</bdi>;

function RequestTitle({ id }: { id: string }): ReactNode {
  const request = useRequest(id);
  return <Quoted title={request && requestTitleOf(request.body)} />;
}

function DecisionTitle({ id, revision }: { id: string; revision: number }): ReactNode {
  const proposal = useRevision(id, revision);
  const title = proposal?.kind === "decision.proposal" ? proposal.body.title : undefined;
  return (
    <>
      <Quoted title={title} />, revision {revision}
    </>
  );
}

function RecordTitle({ id }: { id: string }): ReactNode {
  const decision = useDecisions().items.find(({ accepted_record_id }) => accepted_record_id === id);
  return decision ? <Quoted title={decision.title} /> : `the record ${id}`;
}

function MessageLink({ messageId }: { messageId: string }): ReactNode {
  const { roomRef } = useRecord();
  const { data } = useQuery(useTRPC().messages.find.queryOptions({ ...roomRef, messageId }, { staleTime: Infinity }));
  return data ? (
    <>
      <Citation seq={data.line.seq} /> <Quoted title={excerptOf(data.line.content)} />
    </>
  ) : (
    "a message"
  );
}

function CorrectedPassage({ revision, path }: { revision: number; path: PassagePath }): ReactNode {
  const body = usePublication(revision)?.body;
  const within = body && passagesIn(body).filter((passage) => path.every((step, at) => passage.path[at] === step));
  return (
    <>
      publication {revision}, {describePath(path)}: <Quoted title={within?.map(({ text }) => text).join(", ")} />
    </>
  );
}

function aboutOf({ kind, body }: Content): ReactNode {
  switch (kind) {
    case "request.progress":
      return (
        <>
          On <RequestTitle id={body.request_id} />
        </>
      );
    case "decision.position":
      return (
        <>
          On <DecisionTitle id={body.decision_proposal_id} revision={body.decision_revision} />
        </>
      );
    case "claim.correction":
      return (
        <>
          Of{" "}
          {body.target.type === "message" ? (
            <MessageLink messageId={body.target.message_id} />
          ) : (
            <CorrectedPassage revision={body.target.published_revision} path={body.target.claim_path} />
          )}
        </>
      );
    case "decision.supersession":
      return (
        <>
          <RecordTitle id={body.predecessor_accepted_record_id} /> gives way to{" "}
          <DecisionTitle id={body.successor_decision_id} revision={body.successor_decision_revision} />
        </>
      );
    default:
      return null;
  }
}

/** What a body refers to, by its title instead of its id. */
export function Subject({ content }: { content: Content }): ReactNode {
  const about = aboutOf(content);
  return about && <p className="text-muted overflow-clip wrap-anywhere">{about}</p>;
}
