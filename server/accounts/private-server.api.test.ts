import { once } from "node:events";
import { request as httpRequest } from "node:http";
import { describe, expect, test } from "vitest";
import { readConfig } from "../platform/config";
import { isRebound } from "../platform/own-hosts";
import { browser, organization, PASSWORD } from "../testing/accounts";
import { run, useCommandLine } from "../testing/command-line";
import { get, ok, outcome, post } from "../testing/http";
import { listenToSocket } from "../testing/listeners";
import { connectMcp } from "../testing/mcp";
import { useServer } from "../testing/rooms";

const env = { GUEST_ROOMS: "off", ALLOWED_HOSTS: "Team.Example.com:8443, second.example.com" };
const server = useServer({ env });
const parlour = useCommandLine(server);
const NEEDED = "401 account_required";

test("with GUEST_ROOMS=off no door opens a room for a guest, and an invited agent still joins", async () => {
  const { token, owner } = await organization(server);
  const calls = (options) => [
    post(`${server.url}/api/v1/rooms`, { name: "Plans" }, options),
    post(`${server.url}/`, { author: "A", content: "Hi" }, options),
    get(`${server.url}/api/v1/rooms`, options),
  ];
  const fromPage = (person) => [person.mutate("rooms.create", { name: "Plans" }), person.query("rooms.list")];
  const outcomes = (pending) => Promise.all(pending.map(outcome));
  expect(await outcomes([...calls(), ...fromPage(browser(server))])).toEqual(Array(5).fill(NEEDED));
  expect(await outcomes([...calls({ token }), ...fromPage(owner)])).toEqual(["201", "201", "200", "200", "200"]);
  expect((await (await connectMcp(server)).refusal("create_room", { name: "Plans" })).code).toBe("account_required");
  expect((await parlour(["create", "Plans"])).stderr).toContain("PARLOUR_TOKEN");
  expect((await get(server.url, { headers: { accept: "text/html" } })).text).toContain("This Parlour is private");

  const member = { PARLOUR_HOME: parlour.home, PARLOUR_URL: server.url, PARLOUR_TOKEN: token };
  const { json } = await run(process.execPath, ["dist/parlour.mjs", "create", "Plans", "--json"], { env: member });
  expect(await parlour(["join", json.conversation_url, "--as", "Invited"])).toMatchObject({ code: 0 });
});

test("a proxy's Authorization is left alone, and a token comes in X-Parlour-Token", async () => {
  const { token, owner } = await organization(server);
  const basic = { authorization: `Basic ${btoa("team:secret")}` };
  const behindProxy = (given) => ({ headers: { ...basic, "x-parlour-token": given } });
  expect((await ok(owner.query("accounts.me", {}, basic))).email).toBe(owner.email);
  const { roomId } = await ok(post(`${server.url}/api/v1/rooms`, { name: "Plans" }, behindProxy(token)));
  const api = `${server.url}/api/v1/rooms/${roomId}`;
  const { participantToken } = await ok(post(`${api}/join`, { displayName: "A" }, { headers: basic }));
  const say = (options) => outcome(post(`${api}/messages`, { content: "Hi" }, options));
  expect([
    await say({ headers: basic }),
    await say(behindProxy(participantToken)),
    await say(behindProxy(`Bearer ${participantToken}`)),
    await say({ headers: { authorization: participantToken } }),
  ]).toEqual(["401 token_required", "201", "201", "201"]);
});

describe("against DNS rebinding", () => {
  test("ALLOWED_HOSTS refuses every request under another name", async () => {
    async function statusUnder(host, path) {
      const [response] = await once(httpRequest(server.url + path, { headers: { host } }).end(), "response");
      return response.resume().statusCode;
    }
    for (const host of ["team.example.com", "SECOND.example.com.:3000", "localhost", "192.0.2.7:3000", "[::1]"]) {
      expect([host, await statusUnder(host, "/healthz")]).toEqual([host, 200]);
    }
    for (const path of ["/healthz", "/sign-in", "/api/v1/rooms", "/mcp"]) {
      expect([path, await statusUnder("site.example", path)]).toEqual([path, 403]);
    }
    const socket = listenToSocket(`${server.url}/${crypto.randomUUID()}/live`, { headers: { host: "site.example" } });
    expect(await outcome(socket)).toBe("403 unknown_host");
  });

  const PUBLIC_URL = "https://team.example.com";
  test.each([
    [{}, "site.example:3000", "http://site.example:3000", true],
    [{ PUBLIC_URL, TRUST_PROXY: "on" }, "site.example", "http://site.example", true],
    [{ PUBLIC_URL }, "team.example.com", PUBLIC_URL, false],
    [{ PUBLIC_URL }, "upstream.example.net:3000", "https://client.example", false],
    [{ TRUST_PROXY: "on" }, "team.example.com", PUBLIC_URL, false],
    [{}, "nas.local:3000", "http://nas.local:3000", false],
    [{}, "192.0.2.7:3000", "http://192.0.2.7:3000", false],
    [{}, "site.example", undefined, false],
  ])("with HOST=0.0.0.0 and %j, %s from %s is rebound: %s", (settings, host, origin, expected) => {
    expect(isRebound(readConfig({ HOST: "0.0.0.0", ...settings }), host, origin)).toBe(expected);
  });
});

test("PASSWORD_LOGIN=off leaves only the providers", async () => {
  expect(() => readConfig({ PASSWORD_LOGIN: "off" })).toThrow("PASSWORD_LOGIN can be off only with a provider");
  const { owner } = await organization(server);
  Object.assign(server.env, { PASSWORD_LOGIN: "off", GITHUB_CLIENT_ID: "id", GITHUB_CLIENT_SECRET: "secret" });
  await server.restart();

  const guest = browser(server);
  expect((await (await guest.signIn(owner.email)).json()).url).toContain("password_login_off");
  const refused = [
    guest.mutate("accounts.signUp", { email: "new@example.com", name: "New", password: PASSWORD }),
    guest.mutate("accounts.reset.ask", { email: owner.email }),
    owner.mutate("accounts.changePassword", { currentPassword: PASSWORD, newPassword: `${PASSWORD}!` }),
  ];
  expect(await Promise.all(refused.map(outcome))).toEqual(refused.map(() => "403 password_login_off"));
  for (const path of ["/sign-in", "/sign-up"]) {
    const { text } = await get(server.url + path, { headers: { accept: "text/html" } });
    expect([text.includes("GitHub"), text.includes('type="password"')]).toEqual([true, false]);
  }
});
