import { randomBytes } from "node:crypto";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { APP_SCOPES } from "../apps/limits";
import { organization } from "./accounts";
import { run } from "./command-line";
import { del, get, ok, post } from "./http";
import { startScriptedModel } from "./scripted-model";
import { startServer } from "./server";

const mark = () => randomBytes(6).toString("hex");

/** An app with a key of both scopes, and the template `agent`. */
export async function newApp(server, { owner, organizationId }, model) {
  const { appId } = await ok(owner.mutate("apps.create", { organizationId, name: "Market" }));
  const manage = (path, input) => owner.mutate(`apps.${path}`, { appId, ...input });
  const keyWith = (scopes) => ok(manage("keys.create", { name: "Test", scopes }));
  const { key } = await keyWith(APP_SCOPES);
  if (model) await ok(manage("setModel", { model }));
  const app = {
    appId,
    key,
    keyWith,
    manage,
    get: (path, options) => get(`${server.url}/v1${path}`, { token: key, ...options }),
    post: (path, json, options) => post(`${server.url}/v1${path}`, json, { token: key, ...options }),
    del: (path) => del(`${server.url}/v1${path}`, { token: key }),
  };
  await ok(app.post("/agents", { key: "agent", name: "Agent", instructions: "Negotiate well." }));
  return app;
}

/** Makes a side with a unique name, which picks its script, and a brief with a word that can be searched for. */
export function newSide(role, fields) {
  const briefMark = `brief${mark()}`;
  const brief = `Our private position ${briefMark} is that we can wait until the spring for a better price.`;
  return { ref: `${role}:${mark()}`, name: `${role} ${mark()}`, brief, agent: "agent", ...fields };
}

/** Checks that no request to the model for one side held a private word of another side, in any room. */
function expectNoCrossing(model, sides) {
  for (const { name, privateWords } of sides) {
    const others = model.calls.filter(({ side }) => side !== name);
    expect(privateWords.filter((word) => others.some(({ raw }) => raw.includes(word)))).toEqual([]);
  }
}

/** A server whose model is scripted, an organization and an app, for the tests of a file. */
export function useHostedServer(moreEnv = async () => ({}), options = {}) {
  const [server, model, team, app, opened] = [{}, {}, {}, {}, []];
  beforeAll(async () => {
    Object.assign(model, await startScriptedModel());
    Object.assign(
      server,
      await startServer({ ...options, env: { SIGNUP: "open", ...model.env, ...(await moreEnv(model)) } }),
    );
    Object.assign(team, await organization(server));
    Object.assign(app, await newApp(server, team));
  });
  afterAll(async () => {
    await server.stop?.();
    model.stop?.();
    expectNoCrossing(model, opened);
    expect(server.output()).not.toMatch(/brief[\da-f]{12}|hosted turn failed|request failed/i);
  });

  /** Opens a room of a buyer, who moves first, and a seller. Each is given its script, and perhaps `fields`. */
  async function open({ through = app, buyer = [], seller = [], buyerFields, sellerFields, ...fields } = {}) {
    const given = [newSide("buyer", buyerFields), newSide("seller", sellerFields)];
    model.script(given[0].name, ...buyer);
    model.script(given[1].name, ...seller);
    const { id } = await ok(
      through.post("/rooms", { goal: "Agree on a price for the piano.", sides: given, ...fields }),
    );
    const path = `/rooms/${id}`;
    async function read(address) {
      const reply = await through.get(path + address);
      expect(reply.text).not.toMatch(/brief[\da-f]{12}/);
      return ok(reply);
    }
    const sides = given.map((side) => {
      const [ref, privateWords] = [encodeURIComponent(side.ref), side.brief.match(/brief[\da-f]{12}/) ?? []];
      opened.push({ name: side.name, privateWords });
      return {
        ...side,
        /** Makes a word for this side's corner, which must never be sent to another side's model. */
        privateWord: () => privateWords[privateWords.push(`corner${mark()}`) - 1],
        script: (...steps) => model.script(side.name, ...steps),
        calls: () => model.callsOf(side.name),
        /** Resolves with its agent's call, once that is held open. */
        async thinking() {
          const held = () => model.callsOf(side.name).find(({ state }) => state === "held");
          await expect.poll(held, { interval: 10 }).toBeDefined();
          return held();
        },
        messages: async (query = "") => (await read(`/messages?side=${ref}&${query}`)).messages,
        decide: (choice, more) => through.post(`${path}/decisions/${ref}`, { choice, ...more }),
        approve: (version) => through.post(`${path}/sides/${ref}/approve`, { version }),
        tell: (text, options) => through.post(`${path}/sides/${ref}/messages`, { text }, options),
      };
    });
    return {
      id,
      path,
      buyer: sides[0],
      seller: sides[1],
      view: () => read(""),
      /** The room, once it is no longer talking. */
      settled: () => read("?wait=30"),
      /** What the agents have said in the talks. */
      said: async () =>
        (await read("/messages")).messages.filter(({ role }) => role === "agent").map(({ text }) => text),
      close: () => through.post(`${path}/close`),
    };
  }
  return { server, model, team, app, open };
}

/** Runs `parlour verify` on what an app saves of a room. `read` gives the JSON at a path of the server. */
export async function verifyOffline(read, roomPath, ...flags) {
  const folder = await mkdtemp(join(tmpdir(), "parlour-proof-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  async function saved(path) {
    const file = join(folder, basename(path));
    await writeFile(file, JSON.stringify(await read(path)));
    return file;
  }
  const [certificate, keys, exported] = [
    `${roomPath}/certificate`,
    "/.well-known/jwks.json",
    `${roomPath}/export.json`,
  ];
  const files = [await saved(certificate), "--keys", await saved(keys), "--export", await saved(exported)];
  return run(process.execPath, ["dist/parlour.mjs", "verify", ...files, ...flags]);
}
