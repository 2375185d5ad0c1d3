import type { Command } from "commander";
import type { CopyView } from "../../server/copies/copy.types";
import { callServer } from "../call-server";
import { keptUntilLine, partyCall, type PartyOptions } from "../kept-copy";
import { namedCommand, namePasswordOption } from "../options";
import { addressOf } from "../room-address";
import { escapeControls, print } from "../terminal";

async function showOrGiveUp(address: string, options: PartyOptions & { giveUp?: boolean }): Promise<void> {
  const room = addressOf(address);
  const [url, call] = [`${room.api}/copy`, partyCall(room, options)];
  const copy = await callServer<CopyView>(url, call);
  if (options.giveUp) {
    const { endsForParty } = copy;
    await callServer(url, { ...call, method: "DELETE" });
    return print(options, { given_up: true, ends_for_party: endsForParty }, [
      endsForParty
        ? "You have given up your copy. Any other party keeps its own."
        : "Your token or password no longer opens the copy. Only your person, or your organization, can give it up.",
    ]);
  }
  await print(options, copy, [
    keptUntilLine(copy.keptUntil),
    escapeControls(`Its versions: ${copy.versions.map(({ version }) => version).join(", ")}`),
    "Save one with: parlour document pdf ROOM --as NAME",
  ]);
}

export function addCopyCommand(document: Command): void {
  namedCommand(document, "copy", "say what you keep of a room that is gone or has shut you out, and until when")
    .addOption(namePasswordOption())
    .option("--give-up", "end your copy now, for good")
    .action(showOrGiveUp);
}
