import { useState } from "react";
import type { ProposalView } from "@/server/coordination/object.types";
import { useRecord } from "../record-context";

export interface Seen {
  /** The revision that is on screen, and that every action names. */
  proposal: ProposalView;
  /** A later revision with different words, if there is one. */
  newer?: ProposalView;
  showNewer: () => void;
}

/** Keeps each card's words and place as the owner first saw them, so that nothing changes under a click. */
export function useSeen(pending: ProposalView[]): Seen[] {
  const { written } = useRecord();
  const [kept, keep] = useState<ProposalView[]>([]);
  const newestOf = ({ proposal_id: id }: ProposalView): ProposalView | undefined =>
    pending.find((each) => each.proposal_id === id);

  const followed = kept.flatMap((shown) => {
    const newest = newestOf(shown);
    if (!newest) return [];
    const isKnown = newest.cursor === written || JSON.stringify(newest.body) === JSON.stringify(shown.body);
    return newest.revision > shown.revision && isKnown ? newest : shown;
  });
  const shown = [
    ...followed,
    ...pending.filter((each) => !kept.some(({ proposal_id: id }) => id === each.proposal_id)),
  ];
  if (shown.length !== kept.length || shown.some((each, index) => each !== kept[index])) keep(shown);

  return shown.map((proposal) => {
    const newest = newestOf(proposal) ?? proposal;
    return {
      proposal,
      newer: newest.revision > proposal.revision ? newest : undefined,
      showNewer: () => keep(shown.map((each) => (each === proposal ? newest : each))),
    };
  });
}
