import type { Transaction } from "../platform/database/database";
import type { Edit } from "../room/changes/change-room";
import type { Model, Usage } from "./model/model.types";
import type { VoiceState } from "./voices";

/** Whoever lends a hosted voice its model, and pays for the calls. */
export interface Sponsor {
  /** The app that lends it, or null for the server. */
  appName: string | null;
  model: Model | null;
  /** Why no more may be spent, if that is so. Everyone in the room may read it. */
  spentBudget: string | null;
  /** In a test room: gives the next of the answers that stand in for a model's. */
  script?: (edit: Edit) => Promise<string>;
  charge(tx: Transaction, usage: Usage): Promise<void>;
}

/** Gives null for a voice whose sponsor is gone. */
export type FindSponsor = (voice: VoiceState) => Promise<Sponsor | null>;
