import { execFile } from "node:child_process";
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { browser } from "../server/testing/accounts";
import { createEmptyFolder, createPostgresStorage, createStorage, onPostgres } from "../server/testing/database";
import { get, ok, outcome, post } from "../server/testing/http";
import { claimedRoom } from "../server/testing/claims";
import { linkRoom, seatedRoom } from "../server/testing/rooms";
import { startServer } from "../server/testing/server";
import { SHORT_LIVED } from "../server/testing/server-process";

const EMAIL = "operator@example.com";
let storage, server;

const admin = (...args) => adminWith(storage.env, ...args);

function adminWith(env, ...args) {
  return new Promise((resolve) => {
    execFile(
      process.execPath,
      [...SHORT_LIVED, "dist/parlour.mjs", "admin", ...args],
      { env },
      (error, stdout, stderr) => resolve(error ? { exitCode: error.code, stdout, stderr } : JSON.parse(stdout)),
    );
  });
}

const failure = (line) => ({ exitCode: 1, stdout: "", stderr: expect.stringMatching(`^error: .*${line}.*\n$`) });

beforeAll(async () => void (storage = await createStorage()));
afterAll(async () => {
  await server?.stop();
  await storage.remove();
});

test("wrong arguments get one line", async () => {
  expect(await admin("create-user", "--email", EMAIL)).toEqual(failure("--org"));
  expect(await admin("create-user", "--email", "nobody", "--org", "Example")).toEqual(failure("e-mail address"));
});

test(
  "a mistyped DATA_DIR or DATABASE_URL gets no new database, and a backup replaces no file unasked",
  { tags: "postgres" },
  async () => {
    const empty = await (onPostgres ? createPostgresStorage() : createEmptyFolder());
    onTestFinished(empty.remove);
    const [DATA_DIR, file] = [join(empty.env.DATA_DIR, "dtaa"), join(empty.env.DATA_DIR, "good.gz")];
    writeFileSync(file, "A good backup");
    for (const args of [["rotate-signing-key"], ["grant-admin", "--email", EMAIL], ["backup", file, "--force"]])
      expect(await adminWith({ ...empty.env, DATA_DIR }, ...args)).toEqual(failure("holds no Parlour database"));
    expect(await admin("backup", file)).toEqual(failure("--force"));
    expect([existsSync(DATA_DIR), readFileSync(file, "utf8")]).toEqual([false, "A good backup"]);
  },
);

test(
  "the operator makes an account, and with the server running resets its password and deals with rooms",
  { timeout: 240_000, tags: "postgres" },
  async () => {
    const created = await admin("create-user", "--email", "Operator@Example.com", "--org", "Example");
    expect(Object.keys(created)).toEqual(["password", "token", "organization_id"]);
    server = await startServer({ env: { ...storage.env, SIGNUP: "invite" } });
    const client = browser(server);
    const me = async (headers) => (await client.query("accounts.me", {}, headers)).body;
    await client.signIn(EMAIL, created.password);
    expect(await me()).toEqual({ name: "operator", email: EMAIL });
    const [listed, abusive] = [await seatedRoom(server, { listed: true }), await linkRoom(server)];
    expect((await listed.view()).listed).toBe(true);

    const { password } = await admin("reset-password", "--email", EMAIL);
    expect(await admin("reset-password", "--email", "unknown@example.com")).toEqual(failure("No account"));
    expect(await admin("unlist-room", listed.watchId.toUpperCase())).toEqual({ room_id: listed.id, listed: false });
    expect(await admin("delete-room", abusive.manageUrl)).toEqual({ room_id: abusive.id, deleted: true });
    const { key } = await admin("create-app", "--email", EMAIL, "--name", "Market");

    expect((await ok(get(listed.api))).listed).toBe(false);
    expect(await outcome(get(abusive.url))).toBe("410 room_deleted");
    expect(await me()).toBeNull();
    expect((await client.signIn(EMAIL, created.password)).status).toBe(401);
    expect((await client.signIn(EMAIL, password)).status).toBe(200);
    expect((await me({ authorization: `Bearer ${created.token}` })).email).toBe(EMAIL);
    const { text } = await client.query("organizations.tokens.list", { organizationId: created.organization_id });
    expect(text).toContain('["msg:read","msg:write","msg:manage","msg:claim"]');

    expect(await ok(get(`${server.url}/v1/rooms`, { token: key }))).toEqual({ rooms: [] });
    const sides = ["A", "B"].map((name) => ({ ref: name, name, brief: "Talk.", agent: "agent" }));
    const { status, body } = await post(`${server.url}/v1/rooms`, { goal: "Agree.", sides }, { token: key });
    expect([status, body.error]).toMatchObject([
      503,
      { code: "model_not_configured", message: expect.stringContaining("MODEL_BASE_URL") },
    ]);
  },
);

test(
  "a suspension stops an account's session, token, wait, invitation and only app, until it is lifted",
  { tags: "postgres" },
  async () => {
    const owner = { ...browser(server), email: "r@example.com" };
    const {
      password,
      token,
      organization_id: organizationId,
    } = await admin("create-user", "--email", owner.email, "--org", "Other");
    await owner.signIn(owner.email, password);
    const { key } = await admin("create-app", "--email", owner.email, "--name", "Market");
    const room = await claimedRoom(server, token);
    const { url } = await ok(owner.mutate("organizations.invitations.create", { organizationId, role: "member" }));
    const offer = async () =>
      (await browser(server).query("organizations.invitations.get", { token: url.split("/").at(-1) })).body;
    const waiting = outcome(get(`${room.api}/messages?since=1&wait=50`, { token }));

    expect(await admin("suspend-user")).toEqual(failure("must name the account"));
    const { user_id: userId, suspended } = await admin("suspend-user", "--email", owner.email);
    expect(suspended).toBe(true);
    expect(await waiting).toBe("403 account_suspended");
    expect((await owner.query("accounts.me")).body).toBeNull();
    expect(await (await owner.signIn(owner.email, password)).text()).toContain("account_suspended");
    expect(await (await owner.signIn(owner.email, "not the password")).text()).toContain("wrong_credentials");
    expect((await get(`${server.url}/v1/rooms`, { token: key })).status).toBe(401);
    expect(await offer()).toBeNull();

    await admin("unsuspend-user", "--id", userId);
    await Promise.all([ok(get(room.url, { token })), ok(get(`${server.url}/v1/rooms`, { token: key }))]);
    expect((await owner.query("accounts.me")).body).toBeNull();
    expect((await owner.signIn(owner.email, password)).status).toBe(200);
    expect(await offer()).toMatchObject({ organizationId });
  },
);

test.skipIf(onPostgres)("the channel is its owner's alone, and one that a crash left is passed over", async () => {
  expect(statSync(join(storage.env.DATA_DIR, "admin")).mode & 0o777).toBe(0o700);
  expect(await admin("restore", "any.gz")).toEqual(failure("Restore into a new DATA_DIR"));
  await server.halt("SIGKILL");
  expect(await admin("rotate-signing-key")).toEqual({ kid: expect.any(String) });
});
