// @module-tag postgres
import { once } from "node:events";
import { createServer } from "node:http";
import Provider from "oidc-provider";
import { afterAll, beforeAll, expect, test } from "vitest";
import { browser, PASSWORD } from "../testing/accounts";
import { outcome, times } from "../testing/http";
import { DAY } from "../testing/rooms";
import { startServer } from "../testing/server";
import { AFTER_LINKING, afterProvider } from "./return-path";

const MANAGE_PATH = "/manage/room/secret-manage-token";
const listener = createServer();
let server, issuer, founder, organizationId;

/** Signs in whoever the request's `x-subject` names. Everyone has the founder's address. */
function serveProvider() {
  const provider = new Provider(issuer, {
    clients: [
      { client_id: "parlour", client_secret: "shared", redirect_uris: [`${server.url}/api/auth/callback/oidc`] },
    ],
    pkce: { required: () => true },
    claims: { email: ["email", "email_verified"], profile: ["name"] },
    features: { devInteractions: { enabled: false } },
    ttl: { AccessToken: 600, Grant: 600, IdToken: 90 * 86_400, Interaction: 600, Session: 600 },
    findAccount: (_, sub) => ({
      accountId: sub,
      claims: () => ({ sub, name: `The ${sub}`, email: founder.email, email_verified: true }),
    }),
  });
  const serve = provider.callback();
  listener.on("request", async (request, response) => {
    if (!request.url.startsWith("/interaction/")) return serve(request, response);
    const accountId = request.headers["x-subject"];
    const grant = new provider.Grant({ accountId, clientId: "parlour" });
    grant.addOIDCScope("openid email profile");
    const consent = { grantId: await grant.save() };
    await provider.interactionFinished(request, response, { login: { accountId }, consent });
  });
}

beforeAll(async () => {
  await once(listener.listen(0, "127.0.0.1"), "listening");
  issuer = `http://127.0.0.1:${listener.address().port}`;
  const oidc = { OIDC_ISSUER: `${issuer}/`, OIDC_CLIENT_ID: "parlour", OIDC_CLIENT_SECRET: "shared" };
  const github = { GITHUB_CLIENT_ID: "github-app", GITHUB_CLIENT_SECRET: "unused" };
  server = await startServer({ env: { ...oidc, ...github, MODEL_NAME: "house-model" } });
  serveProvider();
});
afterAll(async () => {
  await server?.stop();
  listener.close();
});

const signUp = (email, invitation) =>
  outcome(browser(server).mutate("accounts.signUp", { email, name: "Founder", password: PASSWORD, invitation }));
const meOf = async (client) => (await client.query("accounts.me")).body;

async function invite() {
  const { body } = await founder.mutate("organizations.invitations.create", { organizationId, role: "member" });
  return body.url.split("/").at(-1);
}

async function authorizationUrl(client, provider, callbackUrl) {
  const { csrfToken } = await (await client.send("/api/auth/csrf")).json();
  const body = new URLSearchParams({ csrfToken, callbackUrl });
  return (await client.send(`/api/auth/signin/${provider}`, { method: "POST", body })).headers.get("location");
}

/** Follows redirects while they start with the prefix, and gives the first that does not. */
async function follow(client, url, prefix, headers) {
  while (url.startsWith(prefix)) {
    const reply = await client.send(url.slice(new URL(url).origin.length), { headers });
    expect(reply.headers.has("location"), await reply.text()).toBe(true);
    url = new URL(reply.headers.get("location"), url).href;
  }
  return url;
}

async function throughProvider(subject, returnPath, { client = browser(server), returnIn } = {}) {
  const start = await authorizationUrl(client, "oidc", afterProvider(returnPath));
  const callback = await follow(browser({ url: issuer }), start, `${issuer}/`, { "x-subject": subject });
  const end = new URL(await follow(returnIn ?? client, callback, `${server.url}/api/auth/`));
  return { client, start: new URL(start), end, error: end.searchParams.get("error") };
}

test("with a model of its own, the server admits one of the racing first sign-ups", async () => {
  const outcomes = await times(5, (index) => signUp(`first-${index}@example.com`));
  expect(outcomes.toSorted()).toEqual(["200", ...Array(4).fill("403 invitation_required")]);
  founder = { ...browser(server), email: `first-${outcomes.indexOf("200")}@example.com` };
  await founder.signIn(founder.email);
  ({ organizationId } = (await founder.mutate("organizations.create", { name: "Example" })).body);
});

test("an invitation yields one account, and a refused sign-up does not use it up", async () => {
  const invitation = await invite();
  expect(await signUp(founder.email, invitation)).toBe("409 email_taken");
  const outcomes = await times(4, (index) => signUp(`invited-${index}@example.com`, invitation));
  expect(outcomes.sort()).toEqual(["200", ...Array(3).fill("404 invalid_invitation")]);
  expect((await throughProvider("latecomer", { invitation })).error).toBe("invalid_invitation");
});

test("a provider's stranger needs an invitation, and the address of an account is none", async () => {
  const { client, end, error } = await throughProvider("stranger", { next: MANAGE_PATH });
  expect([end.pathname, error, await meOf(client)]).toEqual(["/sign-in", "invitation_required", null]);
  expect(end.searchParams.get("callbackUrl")).toBe(server.url + MANAGE_PATH);
});

test("a provider's account is found by its subject, apart from any other with its address", async () => {
  const invitation = await invite();
  const { client, start, error } = await throughProvider("colleague", { invitation });
  expect([error, await meOf(client)]).toEqual([null, { name: "The colleague", email: founder.email }]);
  expect(start.href).not.toContain(invitation);
  expect([...start.searchParams.keys()]).toEqual(expect.arrayContaining(["code_challenge", "state", "nonce"]));
  const mayInvite = client.mutate("organizations.invitations.create", { organizationId, role: "member" });
  expect(await outcome(mayInvite)).toBe("403 role_too_low");
  const change = client.mutate("accounts.changePassword", { currentPassword: "", newPassword: PASSWORD });
  expect(await outcome(change)).toBe("401 wrong_credentials");

  await client.mutate("accounts.rename", { name: "Renamed" });
  const again = await throughProvider("colleague", { next: MANAGE_PATH });
  expect([again.end.href, (await meOf(again.client)).name]).toEqual([server.url + MANAGE_PATH, "Renamed"]);
  expect((await meOf(founder)).name).toBe("Founder");
  expect(again.start.href).not.toContain("secret-manage-token");
});

test("a provider's answer signs in only the browser that asked for it", async () => {
  const other = browser(server);
  await authorizationUrl(other, "oidc", MANAGE_PATH);
  const { error } = await throughProvider("colleague", { next: MANAGE_PATH }, { returnIn: other });
  expect([error, await meOf(other)]).toEqual(["OAuthCallback", null]);
  await expect.poll(server.output).toMatch(/^\{.*"code":"OAUTH_CALLBACK_ERROR"/m);
  expect(server.output()).not.toMatch(/secret-manage-token|\[next-auth\]/);
});

test("a signed-in person links a provider on purpose, and unlinks any but the last way in", async () => {
  const link = (subject, client) => throughProvider(subject, { next: AFTER_LINKING }, { client });
  const unlink = (client, subject) => outcome(client.mutate("accounts.unlink", { issuer, subject }));
  expect((await link("founder")).error).toBe("account_required");
  expect((await throughProvider("founder", { next: "/account" }, { client: founder })).error).toBe(
    "invitation_required",
  );
  expect((await link("colleague", founder)).error).toBe("identity_taken");
  expect((await link("founder", founder)).error).toBeNull();
  const { client: linked } = await throughProvider("founder", { next: "/" });
  expect((await meOf(linked)).name).toBe("Founder");

  const { client: colleague } = await throughProvider("colleague", { next: "/" });
  expect(await unlink(colleague, "colleague")).toBe("409 last_way_in");
  await unlink(colleague, "founder");
  expect((await founder.query("accounts.waysIn")).body.identities).toEqual([{ issuer, subject: "founder" }]);
  expect(await unlink(founder, "founder")).toBe("200");
  expect([await meOf(linked), (await meOf(founder)).name]).toEqual([null, "Founder"]);
  expect((await throughProvider("founder", { next: "/" })).error).toBe("invitation_required");
});

test("GitHub is switched on by its settings", async () => {
  const url = new URL(await authorizationUrl(browser(server), "github", MANAGE_PATH));
  expect(url.origin + url.pathname).toBe("https://github.com/login/oauth/authorize");
  expect(Object.fromEntries(url.searchParams)).toMatchObject({
    client_id: "github-app",
    redirect_uri: `${server.url}/api/auth/callback/github`,
    state: expect.stringMatching(/^[\w-]{32,}$/),
  });
});

test("an expired invitation admits nobody", async () => {
  const invitation = await invite();
  await server.advanceClock(60 * DAY);
  expect(await signUp("late@example.com", invitation)).toBe("404 invalid_invitation");
});
