import { useQuery } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { ConfirmActions } from "@/components/api/confirm-dialog";
import { FailureNotice } from "@/components/api/failure-notice";
import { useTRPC, useTRPCClient } from "@/components/api/trpc";
import { countOf } from "@/components/room/room-wording";
import { Choice } from "@/components/ui/choice";
import type { MemberRef } from "@/server/accounts/organizations/organization.inputs";
import { HOLDINGS, USUALLY_ENDED, type Holding, type Holdings } from "@/server/dashboard/holdings.types";

const WORDING: Record<Holding, { label: (count: number) => string; about: string }> = {
  links: {
    label: (count) => `Make ${countOf(count, "room")} members-only`,
    about: "Whoever made a room, or took part in it, knows its link. Other people’s seats go on working.",
  },
  otherLinks: {
    label: (count) => `Make ${countOf(count, "other room")} members-only`,
    about: "Any member could copy their links from the dashboard.",
  },
  seats: { label: (count) => `End ${countOf(count, "seat")}`, about: "The token and the page stop working." },
  guests: {
    label: (count) => `End ${countOf(count, "invited seat")}`,
    about: "Taken with their invitations. Check who sits there: they could have used one themselves.",
  },
  webhooks: { label: (count) => `Disable ${countOf(count, "webhook")}`, about: "Nothing more is sent." },
  keys: { label: (count) => `Revoke ${countOf(count, "app key")}`, about: "Whatever uses one will need a new one." },
};

interface ChoicesProps {
  holdings: Holdings;
  end: Holding[];
  onChange: (end: Holding[]) => void;
}

function Choices({ holdings, end, onChange }: ChoicesProps): ReactNode {
  const held = HOLDINGS.filter((kind) => holdings[kind].count > 0);
  return (
    <fieldset className="mt-4 flex min-w-0 flex-col gap-3 border-t pt-4 text-sm wrap-anywhere">
      <legend className="float-start font-medium">
        {held.length > 0 ? "What else to end" : "No open link, seat, webhook or app key is left."}
      </legend>
      {held.map((kind) => {
        const { count, firstNames } = holdings[kind];
        const more = count > firstNames.length ? ` and ${count - firstNames.length} more` : "";
        return (
          <div key={kind}>
            <Choice
              type="checkbox"
              checked={end.includes(kind)}
              onChange={({ target }) => onChange(target.checked ? [...end, kind] : end.filter((each) => each !== kind))}
              label={WORDING[kind].label(count)}
              about={WORDING[kind].about}
            />
            <p className="ms-6.5 mt-0.5 text-xs">
              {firstNames.map((name, index) => (
                <span key={index}>
                  {index > 0 && " · "}
                  <bdi>{name}</bdi>
                </span>
              ))}
              {more}
            </p>
          </div>
        );
      })}
    </fieldset>
  );
}

interface RemovalProps {
  member: MemberRef;
  verb: string;
  /** What the removal does, whichever boxes are ticked. */
  children: ReactNode;
  onRemoved: () => void;
  onClose: () => void;
}

/** A large organization's rooms are made members-only one at a time, which can take minutes. */
const TIMEOUT_MS = 300_000;

/** The dialog's content when a member is removed or leaves. It shows what they still hold, and can end that too. */
export function Removal({ member, verb, children, onRemoved, onClose }: RemovalProps): ReactNode {
  const [trpc, { organizations }] = [useTRPC(), useTRPCClient()];
  const { data: holdings, error } = useQuery(trpc.organizations.members.holdings.queryOptions(member, { gcTime: 0 }));
  const [end, setEnd] = useState(USUALLY_ENDED);
  const remove = (): Promise<void> =>
    organizations.members.remove
      .mutate({ ...member, end }, { signal: AbortSignal.timeout(TIMEOUT_MS) })
      .then(onRemoved);
  return (
    <>
      <p className="text-sm/6 wrap-anywhere">{children}</p>
      {holdings && <Choices holdings={holdings} end={end} onChange={setEnd} />}
      <FailureNotice error={error} className="mt-4" />
      <ConfirmActions verb={verb} act={remove} disabled={!holdings} onClose={onClose} />
    </>
  );
}
