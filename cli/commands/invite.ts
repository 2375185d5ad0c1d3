import { randomUUID } from "node:crypto";
import type { Command } from "commander";
import type { IssuedInvitation } from "../../server/doors/thread/access-routes";
import { callServer } from "../call-server";
import { EXIT, Failure, usageFailure } from "../failure";
import { nameOption, roomCommand, type CommonOptions } from "../options";
import { Place } from "../place";
import { addressOf } from "../room-address";
import { escapeControls, print } from "../terminal";

export function addInviteCommand(program: Command): void {
  roomCommand(program, "invite", "as the room's owner, invite a person to one seat by e-mail")
    .argument("<email>", "the person's address")
    .option("--name <name>", "the person's full name")
    .addOption(nameOption())
    .action(async (address: string, email: string, options: CommonOptions & { name?: string }) => {
      const room = addressOf(address);
      const manageUrl = room.manageUrl ?? (options.as && new Place(room, options.as).kept.manageUrl);
      if (!manageUrl) throw usageFailure("Give the room's manage link, or the --as name that created the room.");
      const call = { body: { email, name: options.name }, idempotencyKey: randomUUID(), retry: options.retry };
      const invitation = await callServer<IssuedInvitation>(`${manageUrl}/invitations`, call);
      const { mail, url, expires_at: expiresAt } = invitation;
      if (mail?.failure) {
        const hint = `The seat is held all the same. Try again, or pass this link on yourself: ${url}`;
        throw new Failure(EXIT.refused, { code: "mail_not_sent", message: mail.failure, hint });
      }
      await print(options, invitation, [
        escapeControls(`The invitation was mailed to ${mail?.to ?? email}. It holds a seat until ${expiresAt}.`),
      ]);
    });
}
