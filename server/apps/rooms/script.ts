import { parseMove } from "../../agents/model/move";
import type { Keyring } from "../../platform/secrets/keyring";
import type { Edit } from "../../room/changes/change-room";
import { awaitsFirstOffer } from "../../room/offers";
import { invalidField, type Term } from "../../room/terms/terms";
import type { ScriptedMove } from "../hosted-requests.types";

// In a test room, the app's scripted moves replace a model's answers, and are parsed and played in the same way.

function asAnswer({ values = {}, ...move }: ScriptedMove): string {
  return JSON.stringify({ ...move, values: Object.entries(values).map(([key, value]) => ({ key, value })) });
}

/** `field` is the script's path in the request, for error messages. */
export function encryptScript(keyring: Keyring, terms: readonly Term[], script: ScriptedMove[], field: string): string {
  const answers = script.map(asAnswer);
  for (const [index, answer] of answers.entries()) {
    const parsed = parseMove(answer, undefined, terms);
    if ("problem" in parsed)
      throw invalidField(`${field}.${index}`, `is no valid move: ${parsed.problem.replace(/\.$/, "")}`);
  }
  return keyring.encrypt(JSON.stringify(answers));
}

/** Once its script has run out, a side says that it is done, or gives up if there is no document. */
export async function nextInScript(keyring: Keyring, { tx, draft }: Edit, seatId: string): Promise<string> {
  const { encryptedScript, played } = await tx.side.update({
    where: { id: seatId },
    data: { played: { increment: 1 } },
  });
  const answers = encryptedScript === null ? [] : (JSON.parse(keyring.decrypt(encryptedScript)) as string[]);
  const last: ScriptedMove =
    draft.room.documentVersion > 0 && !awaitsFirstOffer(draft.room)
      ? { move: "done" }
      : { move: "give_up", text: "The script has no more moves." };
  return answers[played - 1] ?? asAnswer(last);
}
