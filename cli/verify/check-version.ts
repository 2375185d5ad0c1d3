import type { Act, Actor } from "./acts";
import { actInData } from "./acts-in-data";
import { actInSentence } from "./acts-in-sentences";
import { expectThat, type ExportedParty, type ExportedVersion, type SavedExport } from "./saved-export";

/** What the server's own lines say was done to the document, in order. */
export function actsIn(saved: SavedExport): Act[] {
  return saved.messages
    .filter(({ role }) => role === "system")
    .flatMap((line) => (line.data === undefined ? actInSentence(line, saved) : actInData(line, saved.messages)) ?? []);
}

function findActor({ id, names }: Actor, parties: ExportedParty[]): ExportedParty | undefined {
  if (id) return parties.find((party) => party.id === id && names.includes(party.name));
  return names.flatMap((name) => parties.filter((party) => party.name === name))[0];
}

/** Replays the log's approvals, withdrawals and declines, and compares the result with what each party shows. */
function hasLoggedDecisions({ parties }: ExportedVersion, acts: Act[]): boolean {
  const decisions = new Map<ExportedParty, "approved" | "declined">();
  for (const act of acts) {
    if (!("actor" in act)) continue;
    // Only an approver can withdraw, and only another party can approve or decline.
    const isWithdrawal = act.event === "approval_withdrawn";
    const able = parties.filter((party) => (decisions.get(party) === "approved") === isWithdrawal);
    const party = findActor(act.actor, able);
    if (!party) return false;
    if (act.event === "approval_withdrawn") decisions.delete(party);
    else decisions.set(party, act.event);
  }
  return parties.every((party) => {
    const decision = decisions.get(party);
    return party.approved === (decision === "approved") && !!party.declined === (decision === "declined");
  });
}

/** What an export says of a version must be what the server's own lines say. */
export function checkAgainstLog(stated: ExportedVersion, allActs: Act[]): void {
  const { version, agreed, certificate } = stated;
  const acts = allActs.filter((act) => act.version === version);
  const [writing, another] = acts.filter((act) => act.event === "written");
  expectThat(!!writing?.records(stated) && !another, `version ${version} is not what the transcript says was written`);
  expectThat(
    hasLoggedDecisions(stated, acts) &&
      agreed === acts.some(({ event }) => event === "agreed") &&
      agreed === (certificate !== null),
    `the approvals of version ${version} are not those of the transcript`,
  );
}
