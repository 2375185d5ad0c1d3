import type { ReactNode } from "react";
import { formatCount } from "@/components/room/room-wording";
import { Badge } from "@/components/ui/badge";
import type { Tone } from "@/components/ui/tone";
import type { RequestStatus } from "@/server/coordination/body.types";
import { requestTitleOf } from "@/server/coordination/content";
import type { RequestView } from "@/server/coordination/object.types";
import { CorrectionsOf } from "../correction-note";
import { progressOn } from "../forms/blank-bodies";
import {
  Actions,
  Citations,
  FieldList,
  FormButton,
  List,
  More,
  Name,
  OutwardLink,
  Part,
  Published,
  Title,
  Words,
} from "../parts";
import { useRequests } from "../use-record-reads";
import { fieldsOf, STATUS_NAMES } from "../wording";

const TONES: Partial<Record<RequestStatus, Tone>> = { blocked: "danger", done: "good" };

function Evidence({ item }: { item: RequestView["evidence"][number] }): ReactNode {
  return (
    <div className="border-s-2 ps-2.5">
      <OutwardLink url={item.artifact_url} />
      {item.location && <Words className="text-muted">{item.location}</Words>}
      <Words>
        <span className="text-muted">
          <Name label={item.reported_by} /> reports:
        </span>{" "}
        {item.reported_verification}
      </Words>
      <FieldList fields={{ "Still blocked by": item.remaining_blockers.join("\n") }} />
    </div>
  );
}

function RequestCard({ request }: { request: RequestView }): ReactNode {
  const { body, status, blockers, evidence, progress } = request;
  const title = requestTitleOf(body);
  return (
    <Published aria-label={title}>
      <div className="text-muted flex items-start justify-between gap-3">
        <p className="pt-0.5">
          Owed by <Name label={body.owner_label} />
        </p>
        <Badge tone={TONES[status]}>{STATUS_NAMES[status]}</Badge>
      </div>
      <Title>{title}</Title>
      <FieldList
        fields={{
          Blockers: blockers.join("\n"),
          "Done without evidence": request.unverified_explanation,
          "Reopened because": progress?.reopen_reason,
        }}
      />
      {evidence.map((item, index) => (
        <Evidence key={index} item={item} />
      ))}
      <Citations sources={progress?.source_messages ?? []} />
      <CorrectionsOf of={request} />
      <More summary="What was asked">
        <FieldList fields={{ ...fieldsOf({ kind: "request.create", body }), "Owed by": null }} />
        <Citations sources={request.source_messages} />
      </More>
      <Actions>
        <FormButton start={{ content: { kind: "request.progress", body: progressOn(request) } }}>
          Report progress
        </FormButton>
      </Actions>
    </Published>
  );
}

function RequestsWith({ status }: { status: RequestStatus }): ReactNode {
  return <List list={useRequests(status)} show={(each) => <RequestCard key={each.request_id} request={each} />} />;
}

export function Requests({ counts }: { counts: Record<RequestStatus, number> }): ReactNode {
  const statuses = (Object.keys(STATUS_NAMES) as RequestStatus[]).filter((status) => counts[status] > 0);
  const tally = statuses.map((status) => `${formatCount(counts[status])} ${STATUS_NAMES[status].toLowerCase()}`);
  return (
    <Part title="Requests" aside={<p className="text-muted text-end text-xs">{tally.join(" · ")}</p>}>
      {statuses.map((status) => (
        <RequestsWith key={status} status={status} />
      ))}
    </Part>
  );
}
