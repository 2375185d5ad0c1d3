import { importFile } from "../../contracts/import/import-file";
import type { AsApp } from "../app-access";
import type { SideFileInput, SideFileReply } from "../side-file.types";
import { refuseIfEnded, signerFor } from "./act-for-side";
import { changeHostedRoom } from "./change-hosted-room";

/** An app writes a version for a side from a file, as that side's person would. */
export async function importForSide(
  context: AsApp,
  { id, ref, base_version: baseVersion, ...fields }: SideFileInput,
): Promise<SideFileReply> {
  const reply = await importFile(context, { ...fields, roomId: id, baseVersion }, (request, change) =>
    changeHostedRoom(context, `import ${ref}`, { ...request, id }, (edit, room) => {
      const signer = signerFor(context, edit, room, ref);
      refuseIfEnded(room);
      return change(edit, signer);
    }),
  );
  if ("text" in reply) return reply;
  const { offersLeft, ...written } = reply;
  return { ...written, offers_left: offersLeft };
}
