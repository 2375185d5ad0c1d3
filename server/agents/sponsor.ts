import type { Transaction } from "../platform/database/database";
import type { Edit } from "../room/changes/change-room";
import type { Model, Usage } from "./model/model.types";
import type { VoiceState } from "./voices";

/** The app or server that provides a hosted voice's model and pays for its calls. */
export interface Sponsor {
  /** Null if the server is the sponsor. */
  appName: string | null;
  model: Model | null;
  /** Says which budget is used up, or is null if none is. Everyone in the room may read it. */
  spentBudget: string | null;
  /** Set in a test room, where it returns the next scripted answer in place of a model's. */
  script?: (edit: Edit) => Promise<string>;
  charge(tx: Transaction, usage: Usage): Promise<void>;
}

/** Returns null if the voice's sponsor no longer exists. */
export type FindSponsor = (voice: VoiceState) => Promise<Sponsor | null>;
