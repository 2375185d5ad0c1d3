import { afterAll, beforeAll, expect, test } from "vitest";
import { browser, organization, PASSWORD, person } from "../testing/accounts";
import { ok, outcome, times } from "../testing/http";
import { startMailServer } from "../testing/notices";
import { MINUTE } from "../testing/rooms";
import { startServer } from "../testing/server";

const NEW_PASSWORD = "a quite different one";
let server, mail;

beforeAll(async () => {
  mail = await startMailServer();
  server = await startServer({ env: mail.env });
});
afterAll(async () => {
  await server.stop();
  mail.stop();
});

const guest = (path, input) => browser(server).mutate(path, input);
const me = async (client, token) =>
  (await client.query("accounts.me", {}, token && { authorization: `Bearer ${token}` })).body;
const useLink = (token) => outcome(guest("accounts.reset.use", { token, newPassword: NEW_PASSWORD }));

/** The token of the `count`th link to that page which the address is mailed. */
async function mailedToken(address, page, count = 1) {
  const links = () => mail.mailsTo(address).filter(({ link }) => link.startsWith(`${server.url}/${page}/`));
  await expect.poll(() => links().length).toBe(count);
  return links().at(-1).link.split("/").at(-1);
}

async function resetToken({ email }, count) {
  await ok(guest("accounts.reset.ask", { email }));
  return mailedToken(email, "reset-password", count);
}

const confirm = async (who) =>
  ok(who.mutate("accounts.address.confirm", { token: await mailedToken(who.email, "confirm-address") }));

test("a reset link works once, even in a race, and ends sign-ins and other links", { tags: "postgres" }, async () => {
  const { owner, token } = await organization(server);
  await confirm(owner);
  const links = [await resetToken(owner, 1), await resetToken(owner, 2)];
  expect(await ok(browser(server).query("accounts.reset.get", { token: links[0] }))).toEqual({
    email: owner.email,
    revokesTokens: false,
  });
  expect((await Promise.all([...links, ...links].map(useLink))).sort()).toEqual([
    "200",
    ...Array(3).fill("404 invalid_account_link"),
  ]);
  expect(await me(owner)).toBeNull();
  expect((await owner.signIn(owner.email)).status).toBe(401);
  expect((await owner.signIn(owner.email, NEW_PASSWORD)).status).toBe(200);
  expect((await me(owner, token)).email).toBe(owner.email);
});

test("asking tells nobody who has an account, and a mailbox is not flooded", { tags: "postgres" }, async () => {
  const { email } = await person(server);
  const ask = (address) =>
    times(4, async () => (await guest("accounts.reset.ask", { email: address })).text.replace(/\d{4}/g, ""));
  const [known, unknown] = [await ask(email), await ask("stranger@example.com")];
  expect(known.sort()).toEqual(unknown.sort());
  expect(known.filter((text) => text.includes("too_many_mails"))).toHaveLength(1);
  expect((await guest("accounts.reset.ask", { email })).text).toMatch(/"retryAfterSeconds":3[56]\d\d/);
  await mailedToken(email, "reset-password", 3);
  expect(mail.mailsTo("stranger@example.com")).toEqual([]);
});

test("whoever reads an address takes it back from one who only signed up with it", async () => {
  const { owner: squatter, token } = await organization(server);
  const confirmation = await mailedToken(squatter.email, "confirm-address");
  const reader = await person(server);
  expect(await outcome(reader.mutate("accounts.address.confirm", { token: confirmation }))).toBe(
    "404 invalid_account_link",
  );
  expect(await outcome(guest("accounts.address.confirm", { token: confirmation }))).toBe("401 account_required");
  expect(await useLink(confirmation)).toBe("404 invalid_account_link");

  expect(await useLink(await resetToken(squatter))).toBe("200");
  expect((await me(reader, token)).error.reason).toBe("invalid_access_token");
  await reader.signIn(squatter.email, NEW_PASSWORD);
  expect((await ok(reader.query("accounts.waysIn"))).isConfirmed).toBe(true);
});

test("an invitation is mailed for a confirmed sender, and stands when its mail fails", async () => {
  const { owner, organizationId } = await organization(server);
  const invite = (email, by = owner) => by.mutate("accounts.invite", { organizationId, role: "member", email });
  expect(await outcome(invite("r&d@example.org"))).toBe("403 address_unconfirmed");
  expect(await outcome(invite("r&d@example.org", await person(server)))).toBe("403 other_organization");
  await confirm(owner);
  expect((await ok(invite("R&D@example.org"))).mail).toEqual({ to: "r&d@example.org", failure: null });
  const invitation = await mailedToken("r&d@example.org", "invite");
  expect(mail.mailsTo("r&d@example.org")[0].body).toContain('"Founder" invites you to the organization "Example"');

  const joiner = browser(server);
  await ok(
    joiner.mutate("accounts.signUp", { email: "r&d@Bücher.example", name: "R", password: PASSWORD, invitation }),
  );
  await joiner.signIn("r&d@xn--bcher-kva.example");
  expect(await ok(joiner.query("organizations.mine"))).toMatchObject([{ organizationId }]);
  expect(await ok(invite("nobody@example.org"))).toMatchObject({
    url: expect.stringContaining("/invite/"),
    mail: { failure: "The mail server refused this address." },
  });
});

test("a reset link ends with a change of password, and after an hour", async () => {
  const who = await person(server);
  const first = await resetToken(who, 1);
  await ok(who.mutate("accounts.changePassword", { currentPassword: PASSWORD, newPassword: NEW_PASSWORD }));
  expect(await useLink(first)).toBe("404 invalid_account_link");
  const second = await resetToken(who, 2);
  await server.advanceClock(61 * MINUTE);
  expect(await useLink(second)).toBe("404 invalid_account_link");
});
