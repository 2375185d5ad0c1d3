// These calls go to a release, so they stay as they are when today's API changes.
import { expect } from "vitest";
import { browser, PASSWORD } from "../accounts";
import { clientOf } from "./client";
import { seedAgreements } from "./seed-agreements";
import { seedApp } from "./seed-app";
import { seedOpenDeals } from "./seed-open-deals";
import { seedRooms } from "./seed-rooms";

async function seedAccounts(server, { read }) {
  async function signUp(name) {
    const [client, email] = [browser(server), `${name.toLowerCase()}@example.com`];
    async function mutate(path, input) {
      const { status, text, body } = await client.mutate(path, input);
      expect(status, text).toBe(200);
      return body;
    }
    await mutate("accounts.signUp", { email, name, password: PASSWORD });
    await client.signIn(email);
    return { email, mutate, cookie: client.cookie() };
  }
  const [owner, member] = [await signUp("Founder"), await signUp("Colleague")];
  const { organizationId } = await owner.mutate("organizations.create", { name: "Example" });
  async function invite() {
    const { url } = await owner.mutate("organizations.invitations.create", { organizationId, role: "member" });
    return url.split("/").at(-1);
  }
  await member.mutate("organizations.invitations.accept", { token: await invite() });
  const issue = (name, scopes) =>
    owner.mutate("organizations.tokens.create", { organizationId, name, scopes, expiresInDays: 90 });
  const { token } = await issue("Everything", ["msg:read", "msg:write", "msg:manage", "msg:claim"]);
  const { token: readOnlyToken } = await issue("Reading", ["msg:read"]);

  const readAsOwner = (procedure, input) =>
    read(`/api/trpc/${procedure}?input=${encodeURIComponent(JSON.stringify(input))}`, {
      headers: { cookie: owner.cookie },
    });
  for (const name of ["members.list", "invitations.list", "auditLog"]) {
    readAsOwner(`organizations.${name}`, { organizationId });
  }
  const accounts = { organizationId, token, readOnlyToken, invitation: await invite(), memberEmail: member.email };
  return { accounts, organizationId, token, mutate: owner.mutate, readAsOwner };
}

/**
 * Fills a server with one of everything. Gives what a test needs to go on with it, and the server's last replies to
 * every read and retry, which an upgraded server must repeat.
 */
export async function seed(release, server, { model, receiver }) {
  const client = clientOf(server);
  const [reads, retries] = [[], []];
  const context = {
    ...client,
    server,
    model,
    receiver,
    read: (path, more) => void reads.push({ path, ...more }),
    /** A write that carries a retry key. */
    retriable(kind, path, json, more) {
      const call = { path, json, ...more };
      retries.push({ kind, ...call });
      return client.ok(call);
    },
  };
  const team = await seedAccounts(server, context);
  const [rooms, app] = [await seedRooms(context, team), await seedApp(context, team)];
  const deals = release.hasDocuments && {
    agreements: await seedAgreements(context, app),
    openDeals: await seedOpenDeals(context, team),
  };
  for (const call of [...retries, ...reads]) {
    call.reply = await client.send(call);
    expect(call.reply.status, `${call.path}: ${JSON.stringify(call.reply.body)}`).toBeLessThan(300);
  }
  return { accounts: team.accounts, rooms, app, ...deals, retries, reads };
}
