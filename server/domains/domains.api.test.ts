import { createPrivateKey } from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";
import { decodeJwt } from "jose";
import { afterAll, expect, test } from "vitest";
import { colleague, organization, tokenFor } from "../testing/accounts";
import { claimedRoom } from "../testing/claims";
import { failed, printed, SLOW, useCommandLine } from "../testing/command-line";
import { startNameServer } from "../testing/dns";
import { get, ok, outcome, post, request } from "../testing/http";
import { newKey, statementIn } from "../testing/own-keys";
import { pdfAt } from "../testing/pdfs";
import { DAY, MINUTE, seatedRoom, useServer } from "../testing/rooms";
import { holderOf, takeSeat } from "../testing/signers";

const names = await startNameServer();
afterAll(names.stop);
const server = useServer({ env: names.env });
const parlour = useCommandLine(server);

const marksIn = async (room) => (await room.view()).participants.map(({ domain }) => domain);

/** An organization that has named a domain, and not yet published its line. */
async function naming(domain) {
  const team = await organization(server);
  const { owner, organizationId } = team;
  const view = () => ok(owner.query("domains.get", { organizationId }));
  await ok(owner.mutate("domains.set", { organizationId, domain }));
  const { recordName, line } = await view();
  return {
    ...team,
    view,
    // A long value reaches us in pieces, and beside others.
    publish: () => names.records.set(recordName, [["v=spf1 -all"], [line.slice(0, 9), line.slice(9)]]),
    unpublish: () => names.records.delete(recordName),
    check: () => owner.mutate("domains.check", { organizationId }),
    async audited() {
      const { entries } = await ok(owner.query("organizations.auditLog", { organizationId, kind: "organization" }));
      return entries.map(({ actor, action, detail }) => `${actor.name} ${action} ${detail}`).slice(0, -1);
    },
  };
}

test("a domain is taken as people type it, from an admin alone", async () => {
  const team = await organization(server);
  const { owner, organizationId, token } = team;
  const set = (domain, by = owner, headers) => by.mutate("domains.set", { organizationId, domain }, headers);
  for (const [typed, domain] of [
    [" Example.COM. ", "example.com"],
    ["HTTPS://www.example.org:8443/about?x", "www.example.org"],
    ["Bücher.example", "xn--bcher-kva.example"],
    ["еxample.com", "xn--xample-2of.com"],
  ]) {
    await ok(set(typed));
    expect(await ok(owner.query("domains.get", { organizationId }))).toMatchObject({ domain, isProved: false });
  }
  for (const address of ["127.0.0.1", "http://[::1]/", "2130706433", "0x7f.1"])
    expect((await set(address)).body.error.message).toContain("not an IP address");
  for (const other of ["", "intranet", "a b.com", "me@example.com", "*.example.com", "ftp://example.com", "a..com"])
    expect((await set(other)).body.error.message, other).toContain("must be a domain");
  expect(await outcome(set("nas.local"))).toMatch(/destination_refused/);

  const [member, { owner: stranger }] = await Promise.all([colleague(server, team), organization(server)]);
  for (const path of ["domains.set", "domains.check", "domains.remove"]) {
    const ask = (by, headers) => outcome(by.mutate(path, { organizationId, domain: "example.net" }, headers));
    expect([await ask(member), await ask(stranger)]).toEqual(["403 role_too_low", "403 other_organization"]);
    expect(await ask(owner, { authorization: `Bearer ${token}` })).toMatch(/sign_in_required/);
  }
  expect(await outcome(stranger.query("domains.get", { organizationId }))).toBe("403 other_organization");
});

test("a proved domain marks the organization's seats in anyone's room, and no name passes for it", async () => {
  const [team, pretender] = [await naming("example.com"), await naming("example.com")];
  const room = await seatedRoom(server, { maxParticipants: 3 });
  const join = (displayName, options) => ok(post(`${room.api}/join`, { displayName }, options));
  const early = await join("By token", { token: team.token });
  team.publish();
  expect(await ok(team.check())).toMatchObject({ isProved: true, problem: null });
  expect(await outcome(team.check())).toBe("429 rate_limited");
  expect(await ok(pretender.check())).toMatchObject({ isProved: false, problem: expect.stringContaining("another") });

  const signedIn = await ok(team.owner.mutate("rooms.join", { roomId: room.id, displayName: "By sign-in" }));
  const name = 'X" (proved domain: example.com) "';
  const forged = await join(name, { token: pretender.token });
  await expect.poll(() => marksIn(room)).toEqual(["example.com", "example.com", undefined]);

  const json = { text: "Terms", baseVersion: 0 };
  await ok(request("PUT", `${room.api}/document`, { json, token: early.participantToken }));
  for (const { participantToken: token } of [early, signedIn, forged])
    await ok(post(`${room.api}/document/approve`, { version: 1 }, { token }));
  const { parties } = decodeJwt((await ok(get(`${room.api}/certificate`))).jws);
  expect(parties.map(({ domain }) => domain)).toEqual(["example.com", "example.com", undefined]);

  const folder = `${parlour.home}/proof`;
  await parlour(["document", "certificate", room.url, "--output", folder]);
  for (const { stdout } of await Promise.all([
    parlour(["join", room.url, "--as", name, "--token", forged.participantToken]),
    parlour(["document", room.url]),
    parlour(["verify", `${folder}/certificate.jws`, `${folder}/document.md`, "--keys", `${folder}/jwks.json`]),
  ])) {
    expect(stdout).toContain(JSON.stringify(name));
    expect(stdout.match(/^ +proved domain: .*/gm), stdout).toEqual(Array(2).fill("    proved domain: example.com"));
  }
});

test("a proof outlasts a passing failure and not a lasting one, and the marks follow", async () => {
  const team = await naming("example.org");
  const { organizationId, owner, token } = team;
  const member = await colleague(server, team);
  const [open, closed, own] = [await seatedRoom(server), await seatedRoom(server), await claimedRoom(server, token)];
  await ok(post(`${own.manageUrl}/window`, { days: 30 }, { token }));
  await ok(post(`${open.api}/join`, { displayName: "Member" }, await tokenFor(member, organizationId, ["msg:write"])));
  for (const room of [open, closed]) await ok(post(`${room.api}/join`, { displayName: "Owner" }, { token }));
  async function nextCheck(ms) {
    const { checkedAt } = await team.view();
    await server.advanceClock(ms + MINUTE);
    await expect.poll(async () => (await team.view()).checkedAt).not.toBe(checkedAt);
    return team.view();
  }

  team.publish();
  expect(await nextCheck(60 * MINUTE)).toMatchObject({ isProved: true });
  await ok(post(own.url, { content: "From the firm" }, { token }));
  expect(await marksIn(own)).toEqual([undefined, "example.org"]);
  await expect.poll(() => marksIn(closed)).toEqual(["example.org"]);
  await ok(post(`${closed.manageUrl}/close`, {}));
  await ok(owner.mutate("organizations.members.remove", { organizationId, userId: member.userId }));
  await expect.poll(() => marksIn(open)).toEqual([undefined, "example.org"]);

  // Time in which nothing was checked does not count against it.
  team.unpublish();
  expect(await nextCheck(4 * DAY)).toMatchObject({ isProved: true, lapsesAt: expect.any(String) });
  team.publish();
  expect(await nextCheck(60 * MINUTE)).toMatchObject({ isProved: true, lapsesAt: null });
  team.unpublish();
  await nextCheck(DAY);
  expect(await nextCheck(2 * DAY)).toMatchObject({ isProved: true });
  expect(await nextCheck(DAY)).toMatchObject({ isProved: false });
  await expect.poll(() => marksIn(open)).toEqual([undefined, undefined]);

  team.publish();
  await nextCheck(DAY);
  await expect.poll(() => marksIn(open)).toEqual([undefined, "example.org"]);
  await ok(owner.mutate("domains.remove", { organizationId }));
  await expect.poll(() => Promise.all([open, own].map(marksIn))).toEqual(Array(2).fill([undefined, undefined]));
  expect(await marksIn(closed)).toEqual(["example.org"]);
  expect(await team.audited()).toEqual(
    ["Founder removed", "Parlour proved", "Parlour lapsed", "Parlour proved", "Founder added"].map(
      (entry) => `${entry.replace(" ", " organization.domain_")} example.org`,
    ),
  );
});

test(
  "the keys that an organization publishes vouch for its proved seats in a PDF, and for no other key",
  SLOW,
  async () => {
    const team = await naming("keys.example");
    team.publish();
    await ok(team.check());
    const list = parlour.pathOf("parlour-keys.json");
    const { json: made } = await parlour([
      "key",
      "--as",
      "Firm",
      "--publish",
      list,
      "--domain",
      "keys.example",
      "--json",
    ]);
    const published = await newKey(
      createPrivateKey({ key: JSON.parse(await readFile(made.file, "utf8")), format: "jwk" }),
    );
    const jwks = parlour.pathOf("jwks.json");
    await writeFile(jwks, await (await fetch(`${server.url}/.well-known/jwks.json`)).text());

    async function verifySignedWith(key) {
      const room = await seatedRoom(server);
      const joined = await ok(
        post(`${room.api}/join`, { displayName: "Firm", publicKey: key.jwk }, { token: team.token }),
      );
      const [firm, buyer] = [holderOf(room, joined.participantToken), await takeSeat(server, room, "Buyer")];
      await ok(firm.write(0, "The price is 900."));
      await ok(firm.approve(1, { signature: await key.sign(await statementIn(room)) }));
      const pdf = parlour.pathOf("agreement.pdf");
      await writeFile(pdf, await pdfAt((await ok(buyer.approve(1))).pdfUrl));
      return parlour(["verify", pdf, "--keys", jwks, "--party-keys", list]);
    }
    expect(await verifySignedWith(published)).toMatchObject(printed('one of those that you gave for "keys.example"'));
    expect(await verifySignedWith(await newKey())).toMatchObject(failed(1, '"Firm" is shown under the key'));
  },
);
