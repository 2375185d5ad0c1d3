import useLocalStorageState from "use-local-storage-state";

export interface Invite {
  text: string;
  /** The token that `text` holds. */
  token?: string | null;
  /** Where the log and the corner ended when the invite was made. A later line from the agent shows that it has arrived. */
  afterLine: number;
  afterCorner: number;
}

interface Invites {
  inviteFor: (seatId: string) => Invite | undefined;
  keep: (seatId: string, invite: Invite | undefined) => void;
}

/** The server gives an invite once. On a phone, the page may well be reloaded before it has been pasted. */
export function useInvites(): Invites {
  const [invites, setInvites] = useLocalStorageState<Record<string, Invite | undefined> | undefined>("parlour:invites");
  return {
    inviteFor: (seatId) => invites?.[seatId],
    keep: (seatId, invite) => setInvites((current) => ({ ...current, [seatId]: invite })),
  };
}
