import { type ReactNode } from "react";
import { WordChanges } from "@/components/ui/word-changes";
import type { Content } from "@/server/coordination/body.types";
import type { ProposalView } from "@/server/coordination/object.types";
import { progressOn } from "../forms/blank-bodies";
import { FieldList, Term, Words } from "../parts";
import { useRecord } from "../record-context";
import { useDecisions, useRequest } from "../use-record-reads";
import { fieldsOf, type Fields } from "../wording";

/** What is published now in the place that a proposal would take. */
function usePublished(proposal: ProposalView): Content | undefined {
  const panel = useRecord().overview?.panel;
  const decision = useDecisions().items.find(({ decision_id }) => decision_id === proposal.proposal_id);
  const request = useRequest(proposal.kind === "request.progress" ? proposal.body.request_id : "");
  if (request) return { kind: "request.progress", body: request.progress ?? progressOn(request) };
  if (decision) return { kind: "decision.proposal", body: decision };
  return proposal.kind === "panel.replace" && panel ? { kind: proposal.kind, body: panel.body } : undefined;
}

function comparedIn(content: Content): Fields {
  return content.kind === "decision.proposal" ? { Title: content.body.title, ...fieldsOf(content) } : fieldsOf(content);
}

export function Difference({ proposal }: { proposal: ProposalView }): ReactNode {
  const published = usePublished(proposal);
  if (!published) return <FieldList fields={fieldsOf(proposal)} />;
  const before = comparedIn(published);
  const rows = Object.entries(comparedIn(proposal)).filter(([name, text]) => Boolean(text) || before[name]);
  const isSame = rows.every(([name, text]) => (text ?? "") === (before[name] ?? ""));
  return (
    <div className="flex flex-col gap-2">
      <p className="eyebrow">{isSame ? "The same as what is published" : "Compared with what is published"}</p>
      <dl className="flex flex-col gap-2">
        {rows.map(([name, text]) => (
          <Term key={name} name={name}>
            <Words>
              <WordChanges before={before[name] ?? ""} after={text ?? ""} />
            </Words>
          </Term>
        ))}
      </dl>
    </div>
  );
}
