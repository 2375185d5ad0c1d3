// @module-tag postgres
import { afterAll, expect, test } from "vitest";
import { SLOW } from "../../testing/command-line";
import { del, ok } from "../../testing/http";
import { startMailServer } from "../../testing/notices";
import { agreeOn, pdfAt, verified } from "../../testing/pdfs";
import { MINUTE, useServer } from "../../testing/rooms";
import { deal, takeSeat } from "../../testing/signers";

const smtp = await startMailServer();
const server = useServer({ env: smtp.env });
afterAll(smtp.stop);

/** Confirms an address for a seat. Returns a function that lists the mails of agreements that it has had. */
async function confirmed({ person }, address) {
  const { ticket } = await ok(person.act("signers.addAddress", { address }));
  await ok(person.act("signers.enterCode", { ticket, code: smtp.mailsTo(address)[0].code }));
  return () => smtp.mailsTo(address).filter(({ headers }) => /agreement, version/.test(headers.subject));
}

const attachedTo = ({ body }) => Buffer.from(/filename=agreement-v\d\.pdf\r\n\r\n([^-]+)/.exec(body)[1], "base64");

test("each party's confirmed address gets the PDF, in a mail that opens nothing else", SLOW, async () => {
  const made = await deal(server, { maxParticipants: 3, name: "The owner's own words" });
  const { room, seller, buyer } = made;
  const parties = [await confirmed(seller, "seller@example.com"), await confirmed(buyer, "buyer@example.com")];
  const bystander = await confirmed(await takeSeat(server, room, "Adviser"), "adviser@example.com");
  const { pdfUrl } = await agreeOn(made, { text: "The price is 900.", parties: ["Seller", "Buyer"] });

  for (const mails of parties) await expect.poll(mails, SLOW).toHaveLength(1);
  const pdf = await pdfAt(pdfUrl);
  for (const [mail] of parties.map((mails) => mails())) {
    expect(attachedTo(mail).equals(pdf)).toBe(true);
    for (const secret of [room.id, room.watchId, "owner's own"]) expect(mail.body).not.toContain(secret);
  }
  expect(bystander()).toEqual([]);
});

test("a mail outlasts a busy mail server, a crash and the room's deletion", SLOW, async () => {
  const made = await deal(server);
  const mails = await confirmed(made.buyer, "patient@example.com");
  smtp.atRecipient = "451 Try later.";
  await agreeOn(made, "Agreed.");
  await ok(del(made.room.manageUrl));
  await expect.poll(server.output, SLOW).toContain("A mail was not sent");
  await server.restart({ signal: "SIGKILL" });
  smtp.atRecipient = null;
  await server.advanceClock(21 * MINUTE);

  await expect.poll(mails, SLOW).toHaveLength(1);
  expect(await verified(server, attachedTo(mails()[0]))).toMatchObject({ text: "Agreed." });
});

test("a mail server that finds the PDF too large gets a link instead", SLOW, async () => {
  const made = await deal(server);
  const mails = await confirmed(made.buyer, "small@example.com");
  smtp.afterData = "552 Too large.";
  await agreeOn(made, "Agreed.");

  await expect.poll(mails, SLOW).toHaveLength(2);
  smtp.afterData = null;
  expect(mails()[1].body).not.toContain("application/pdf");
  await verified(server, await pdfAt(mails()[1].link));
});
