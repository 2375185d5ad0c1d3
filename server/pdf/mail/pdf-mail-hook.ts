import { randomUUID } from "node:crypto";
import type { Keyring } from "../../platform/secrets/keyring";
import type { RoomDraft } from "../../room/changes/room-draft";
import type { CommitHook } from "../../room/services";
import { PDF_MAIL_JOB } from "./pdf-mail-job";

const agreesOnVersion = ({ base, room }: RoomDraft): boolean => room.agreedVersion !== base.agreedVersion;

/** Queues a mail to each party's confirmed address when a version is agreed. The PDF itself is made later. */
export const pdfMailHook = (keyring: Keyring): CommitHook => ({
  concerns: (draft) => agreesOnVersion(draft) && draft.room.participants.some(({ email }) => email),
  async run(tx, { room, now, jobsToWake }) {
    const ref = { roomId: room.id, version: room.agreedVersion ?? 0 };
    const { partyIds } = await tx.documentVersion.findUniqueOrThrow({
      where: { roomId_version: ref },
      select: { partyIds: true },
    });
    const addresses = room.participants.flatMap(({ id, email }) => (email && partyIds.includes(id) ? email : []));
    await tx.agreementPdf.createMany({ data: ref, skipDuplicates: true });
    await tx.pdfMail.createMany({
      data: [...new Set(addresses)].map((address) => ({
        id: randomUUID(),
        ...ref,
        encryptedAddress: keyring.encrypt(address),
        dueAt: now,
        createdAt: now,
      })),
    });
    jobsToWake.add(PDF_MAIL_JOB);
  },
});
