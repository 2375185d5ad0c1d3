import { randomUUID } from "node:crypto";
import type { Uses } from "../../room/services";
import type { Moment } from "../turn";
import { encryptBrief } from "../voice-context";
import type { VoiceState } from "../voices";
import type { RemoteAgent } from "./remote.inputs";

/** What Parlour remembers of its conversation with a remote agent. */
export interface RemoteState {
  /** For the seat's page, which must not decrypt the whole address. */
  host: string;
  /** Goes into the next message's id. It changes with each answer, so that only a retry repeats an id. */
  nonce: string;
  /** The agent's own id for the conversation. It is never told the room's id, which would let it read and join. */
  contextId?: string;
  /** The agent's open task, with hashes of what was taken from it already. */
  task?: { id: string; taken: string[] };
  /** The end of the news that the agent has answered. */
  answered?: Moment;
  /** Set while the task is at work: since when, and on the news up to which moment. */
  following?: { since: number; sent: Moment };
  /** The room changed while the agent worked, so its last answer was not carried out. */
  wasOutdated?: boolean;
}

export const freshState = (host: string): RemoteState => ({ host, nonce: randomUUID() });

export function remoteStateOf({ remoteState }: Pick<VoiceState, "remoteState">): RemoteState | null {
  return remoteState === null ? null : (JSON.parse(remoteState) as RemoteState);
}

/** The columns that make a hosted voice's row that of a remote agent. `field` names its address in a refusal. */
export function remoteColumnsOf(
  { keyring, outbound }: Uses<"keyring" | "outbound">,
  remote: RemoteAgent,
  field: string,
): { encryptedBrief: string; remoteState: string; bargains: false } {
  outbound.refuseIfBarred(new URL(remote.url), field);
  return {
    encryptedBrief: encryptBrief(keyring, { instructions: "", brief: "", secrets: [], remote }),
    remoteState: JSON.stringify(freshState(new URL(remote.url).host)),
    bargains: false,
  };
}
