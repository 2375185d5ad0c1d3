// @module-tag postgres
import { beforeEach, expect, test } from "vitest";
import { organization, person } from "../testing/accounts";
import { printed, SLOW, useCommandLine } from "../testing/command-line";
import { newApp } from "../testing/hosted";
import { del, get, ok, outcome, post } from "../testing/http";
import { connectMcp } from "../testing/mcp";
import { DAY, seatedRoom, useSharedServer } from "../testing/rooms";
import { newAddress, useMailingServer } from "../testing/signing-people";

const { server, mail, pageOf } = useMailingServer();
const withoutMail = useSharedServer();
const parlour = useCommandLine(server);

// One client may send only so many invitations a day.
beforeEach(() => server.advanceClock(DAY));

const invite = (room, fields, options) => post(`${room.manageUrl}/invitations`, fields, options);
const join = (room, displayName, invitation) => post(`${room.api}/join`, { displayName, invitation, voice: "person" });

test("a mailed invitation holds one seat, and using it confirms no address", async () => {
  const [room, email] = [await seatedRoom(server, { name: "Buy pills at evil.example" }), newAddress()];
  const send = () =>
    ok(invite(room, { email: email.toUpperCase(), name: "Ada Okafor" }, { headers: { "idempotency-key": "k" } }));
  const made = await send();
  expect([made, await send()]).toEqual([expect.objectContaining({ email, mail: { to: email, failure: null } }), made]);
  const [sent, ...repeats] = mail.mailsTo(email);
  expect([sent.link, repeats]).toEqual([made.url, []]);
  expect(JSON.stringify(sent)).not.toMatch(/evil|Okafor/);

  const raced = await Promise.all(["A", "B", "C"].map((name) => outcome(join(room, name))));
  expect(raced.sort()).toEqual(["201", "409 room_full", "409 room_full"]);
  expect(await outcome(invite(room, { email: newAddress() }))).toBe("409 room_full");
  // The owner has the link too, so whoever uses it has shown nothing.
  const page = pageOf(room, (await ok(join(room, "Ada", made.url))).seatUrl);
  expect((await ok(page.read("seats.open"))).whoSigns.own).toEqual({});
  expect((await ok(page.read("signers.standing"))).invited).toEqual({ name: "Ada Okafor", email });
});

test("a second invitation replaces the first, and withdrawing it frees the seat", SLOW, async () => {
  const [room, email] = [await seatedRoom(server), newAddress()];
  await ok(join(room, "Owner"));
  const first = await ok(invite(room, { email }));
  expect(await parlour(["invite", room.manageUrl, email, "--name", "Ada"])).toMatchObject(
    printed(`mailed to ${email}`),
  );
  expect(await outcome(join(room, "Ada", first.url))).toBe("404 invalid_invitation");
  const { invitations } = await ok(get(`${room.manageUrl}/invitations`));
  expect(invitations).toMatchObject([{ email, name: "Ada" }]);
  await ok(del(`${room.manageUrl}/invitations/${invitations[0].id}`));
  await ok(join(room, "Anyone"));
});

test("a stranger gets three a day however the address is spelt, can refuse more, and can still get a code", async () => {
  const inviteAnew = async (email) => outcome(invite(await seatedRoom(server), { email }));
  const outcomes = [];
  for (const local of ["bob", "b.ob", "Bob+1", "bob+2"]) outcomes.push(await inviteAnew(`${local}@example.com`));
  expect(outcomes).toEqual(["201", "201", "201", "429 too_many_mails"]);
  const room = await seatedRoom(server);
  await pageOf(room, (await ok(join(room, "Bob"))).seatUrl).confirm("bob@example.com");

  await fetch(mail.mailsTo("bob@example.com")[0].unsubscribeUrl, {
    method: "POST",
    body: new URLSearchParams({ "List-Unsubscribe": "One-Click" }),
  });
  await server.advanceClock(2 * DAY);
  expect(await inviteAnew("bob@example.com")).toBe("429 too_many_mails");
  for (let sent = 0; sent < 10; sent++) expect(await inviteAnew(newAddress())).toBe("201");
  expect(await inviteAnew(newAddress())).toBe("429 too_many_mails");
});

test("the mail names its sender only once their own address is confirmed, and a failure is reported", async () => {
  const [room, sender, email] = [await seatedRoom(server), await person(server, "Grace"), newAddress()];
  const owned = { roomId: room.id, manageToken: room.manageUrl.split("/").at(-1), name: "Ada" };
  await ok(sender.mutate("owner.invitations.create", { ...owned, email }));
  await expect.poll(() => mail.mailsTo(sender.email)).toHaveLength(1);
  await ok(sender.mutate("accounts.address.confirm", { token: mail.mailsTo(sender.email)[0].link.split("/").at(-1) }));
  await ok(sender.mutate("owner.invitations.create", { ...owned, email }));
  expect(mail.mailsTo(email).map(({ body }) => body.split(" to take")[0])).toEqual([
    "Someone invites you",
    '"Grace" invites "Ada"',
  ]);
  expect((await ok(invite(room, { email: "nobody@example.com" }))).mail.failure).toEqual(expect.any(String));
});

test("without mail, an invitation and `require: email` are refused with the setting's name, at every door", async () => {
  const [{ url }, require] = [withoutMail, ["email"]];
  const app = await newApp(withoutMail, await organization(withoutMail));
  const sides = ["a", "b"].map((ref) => ({ ref, name: `Side ${ref}`, voice: "person" }));
  const replies = await Promise.all([
    invite(await seatedRoom(withoutMail), { email: newAddress() }),
    post(`${url}/api/v1/rooms`, { name: "Lease", require }),
    post(`${url}/`, { author: "A", content: "Hi", require }),
    app.post("/rooms", { goal: "Agree.", sides, require }),
  ]);
  const overMcp = await (await connectMcp(withoutMail)).refusal("create_room", { name: "Lease", require });
  for (const text of [...replies.map((reply) => reply.text), JSON.stringify(overMcp)])
    expect(text).toContain("SMTP_URL");
  expect(replies.map(({ status }) => status >= 400 && status < 500)).toEqual(replies.map(() => true));
});
