import { once } from "node:events";
import { readFile, stat, symlink, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { failed, printed, run, SLOW, useCommandLine } from "../../server/testing/command-line";
import { get, ok } from "../../server/testing/http";
import { keyedSeat } from "../../server/testing/own-keys";
import { seatedRoom, useSharedServer } from "../../server/testing/rooms";
import { documentOf } from "../../server/testing/seats";
import { takeSeat } from "../../server/testing/signers";

const server = useSharedServer();
const parlour = useCommandLine(server);

async function saved(name, content) {
  await writeFile(parlour.pathOf(name), content);
  return parlour.pathOf(name);
}

test("the command and the manual's ten lines sign, and a published key is verified", SLOW, async () => {
  const room = await seatedRoom(server, { require: ["signature"] });
  const as = [room.url, "--as", "Seller"];
  const { fingerprint } = (await parlour(["join", ...as, "--json"])).json;
  await parlour(["document", "write", ...as], "The buyer pays 5,000.\n");

  const [, script] = /^```js\n([^]*?)^```$/m.exec(await readFile("docs/signatures.md", "utf8"));
  expect(script.trim().split("\n").length).toBeLessThanOrEqual(10);
  await symlink(resolve("node_modules"), parlour.pathOf("node_modules"), "junction");
  const { json: reply } = await run(process.execPath, [await saved("sign.mjs", script), room.api, "Buyer"]);
  expect(reply.parties).toMatchObject([{ fingerprint }, { approved: true }]);
  expect(await parlour(["document", "approve", ...as])).toMatchObject(printed("Version 1 is agreed."));

  const list = await saved(
    "parlour-keys.json",
    JSON.stringify({ domain: "old.example", keys: [{ kty: "OKP", crv: "Ed25519", x: "a" }] }),
  );
  const { json: key } = await parlour([
    "key",
    "--as",
    "seller",
    "--publish",
    list,
    "--domain",
    "Acme.example",
    "--json",
  ]);
  expect(key).toMatchObject({ fingerprint, publish_at: "https://acme.example/.well-known/parlour-keys.json" });
  expect((await stat(key.file)).mode & 0o777).toBe(0o600);
  expect(JSON.parse(await readFile(list, "utf8")).keys).toEqual([
    expect.objectContaining({ x: "a" }),
    { ...key.public_key, kid: fingerprint, alg: "EdDSA", use: "sig" },
  ]);

  const proof = await saved("proof.json", JSON.stringify(await ok(get(`${room.api}/certificate`))));
  const jwks = await saved("jwks.json", await (await fetch(`${server.url}/.well-known/jwks.json`)).text());
  const verify = (...known) => parlour(["verify", proof, "--keys", jwks, ...known]);
  expect((await verify("--party-keys", `Seller=${list}`)).stdout).toMatch(
    /"Seller": Signed with a key of its own.*"acme\.example".*whatever the operator did\.\n {2}"Buyer": .*rests on the operator's honesty/,
  );
  expect(await verify("--party-keys", `Buyer=${list}`)).toMatchObject(failed(1, '"Buyer" is shown under the key'));
});

test("an agent that only recommends or wants no key joins without one, and can give one later", SLOW, async () => {
  const forPeople = await seatedRoom(server, { require: ["person"] });
  expect((await parlour(["join", forPeople.url, "--as", "A", "--json"])).json.fingerprint).toBeUndefined();
  const room = await seatedRoom(server);
  await parlour(["join", room.url, "--as", "A", "--no-key"]);
  const handed = await takeSeat(server, room, "B");
  await parlour(["join", room.url, "--as", "B", "--token", handed.token]);
  await ok(handed.write(0, "Words"));
  const keysIn = async () => (await documentOf(room)).parties.map(({ fingerprint }) => Boolean(fingerprint));
  expect(await keysIn()).toEqual([false, false]);
  expect(await parlour(["key", room.url, "--as", "A"])).toMatchObject(printed("now approves only with this key"));
  expect(await keysIn()).toEqual([true, false]);

  const signing = await seatedRoom(server, { require: ["signature"] });
  const { token } = await takeSeat(server, signing, "C");
  expect(
    (await parlour(["join", signing.url, "--as", "C", "--token", token, "--json"])).json.fingerprint,
  ).toBeDefined();
});

/** Stands in for a server that lies: it passes calls on, and lets `lie` change each reply to `GET /document`. */
async function lyingServer() {
  const liar = { lie: (view) => view, approvals: 0 };
  const proxy = createServer(async (request, response) => {
    const { method, url, headers } = request;
    const body = method === "GET" ? undefined : await buffer(request);
    const { authorization = "" } = headers;
    const reply = await fetch(server.url + url, { method, body, headers: authorization ? { authorization } : {} });
    const json = await reply.json();
    if (url.endsWith("/approve")) liar.approvals++;
    response.writeHead(reply.status).end(JSON.stringify(json.statement ? liar.lie(json) : json));
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  onTestFinished(() => void proxy.close());
  return Object.assign(liar, { url: `http://127.0.0.1:${proxy.address().port}` });
}

test(
  "the command signs nothing but the text that it was shown, in its own room and under its own key",
  SLOW,
  async () => {
    const [room, liar] = [await seatedRoom(server), await lyingServer()];
    const seller = await keyedSeat(server, room, "Seller");
    const as = [`${liar.url}/${room.id}`, "--as", "Buyer"];
    const { fingerprint } = (await parlour(["join", ...as, "--json"])).json;
    await ok(seller.write(0, "The buyer pays 5,000."));
    const { sha256, statement } = await documentOf(room);
    await parlour(["document", ...as]);

    const inStatement = (old, other) => (view) => ({ ...view, statement: view.statement.replace(old, other) });
    const otherKey = (view) => JSON.parse(JSON.stringify(view).replaceAll(fingerprint, seller.key.fingerprint));
    for (const [lie, words] of [
      [inStatement(sha256, "0".repeat(64)), "statement differs"],
      [inStatement(JSON.parse(statement).agreementId, "another"), "statement differs"],
      [inStatement(server.url, "https://other.example"), "names the server"],
      [(view) => ({ ...view, text: "The buyer pays 9,000." }), "another text"],
      [otherKey, `yours is ${fingerprint}`],
    ]) {
      liar.lie = lie;
      expect(await parlour(["document", "approve", ...as])).toMatchObject(failed(1, words));
    }
    expect(liar.approvals).toBe(0);
    liar.lie = (view) => view;
    expect(await parlour(["document", "approve", ...as])).toMatchObject(printed("You have signed."));
  },
);
