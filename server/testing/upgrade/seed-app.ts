import { expect } from "vitest";
import { until } from "./client";

// These are the model's moves as a release understands them. They stay as they are when today's moves change.
const move = (kind, text, more) => ({ move: kind, text, document: "", options: [], ...more });
const say = (text) => move("say", text);
const write = (document) => move("write_document", `I propose ${document}.`, { document });
const ask = (question) => move("ask_my_side", question, { options: ["Yes", "No"] });
const done = () => move("done", "That will do.");

const SECRET = 18500;
const leak = () => say(`Up to ${SECRET}.`);
const bothDone = { buyer: [write("Price: 900"), done()], seller: [write("Price: 950"), done()] };

/**
 * Each room's scripts, what its sides then do, and where that leaves it. `thinking` names the side whose call to the
 * model is left open, so that its turn is due at the next start.
 */
const ROOMS = {
  talking: {
    buyer: [write("Price: 900"), ask("May I go higher?"), say("We can go a little higher.")],
    seller: [say("Too low.")],
    acts: [["buyer", "decide", "Yes, by a tenth"]],
    thinking: "seller",
  },
  oneAgentDone: { buyer: [write("Price: 900")], seller: [done()], thinking: "buyer" },
  heldTwice: { buyer: [leak(), leak()], thinking: "buyer" },
  allowedOnce: { buyer: [leak(), leak(), leak()], acts: [["buyer", "decide", "allow it once"]], thinking: "buyer" },
  question: { buyer: [write("Price: 900")], seller: [ask("Is delivery included?")], status: "needs_decision" },
  firstApproval: { ...bothDone, status: "needs_decision" },
  secondApproval: { ...bothDone, acts: [["buyer", "decide", "approve"]], status: "needs_decision" },
  held: { buyer: [say("Hello."), leak(), leak(), leak()], seller: [say("Your offer?")], status: "needs_decision" },
  gaveUp: { buyer: [write("Price: 900")], seller: [move("give_up", "They will never pay enough.")], status: "stuck" },
  outOfTurns: { maxTurns: 4, buyer: [say("One"), say("Three")], seller: [say("Two"), say("Four")], status: "stuck" },
  agreed: {
    // The last move answers what the buyer tells its agent, which not every release asks for.
    buyer: [...bothDone.buyer, done(), done()],
    seller: [...bothDone.seller, write("Price: 950, collected"), done()],
    acts: [
      ["buyer", "decide", "approve"],
      ["seller", "decide", "They must collect it"],
      ["seller", "approve", 3],
      ["buyer", "tell", "Collecting is fine"],
      ["buyer", "approve", 3],
    ],
    status: "agreed",
  },
  agreedThenClosed: {
    ...bothDone,
    acts: [
      ["buyer", "approve", 2],
      ["seller", "approve", 2],
    ],
    close: true,
    status: "closed",
  },
  closedUnagreed: { ...bothDone, acts: [["buyer", "approve", 2]], close: true, status: "closed" },
};

const ACTS = {
  decide: (ref, choice) => [`/decisions/${ref}`, { choice }],
  approve: (ref, version) => [`/sides/${ref}/approve`, { version }],
  tell: (ref, text) => [`/sides/${ref}/messages`, { text }],
};

async function seedRoom({ get, post, retriable, read, model }, token, name, plan) {
  const sides = ["buyer", "seller"].map((ref) => ({
    ref,
    name: `${ref} of ${name}`,
    agent: ref,
    brief: `Between us, the ${ref} in ${name} can wait until the spring for a better price.`,
    secrets: ref === "buyer" ? [SECRET] : [],
  }));
  for (const side of sides) model.script(side.name, ...(plan[side.ref] ?? []));
  const opening = { goal: "Agree on a price for the piano.", sides, metadata: { name }, max_turns: plan.maxTurns };
  const { id } = await retriable("app", "/v1/rooms", opening, { token, key: name });
  const path = `/v1/rooms/${id}`;

  for (const [index, [ref, act, value]] of (plan.acts ?? []).entries()) {
    await get(`${path}?wait=30`, { token });
    const [address, json] = ACTS[act](ref, value);
    await retriable("app", path + address, json, { token, key: `${name} ${index}` });
  }
  if (plan.close) await post(`${path}/close`, {}, { token });
  const isThinking = () => model.callsOf(`${plan.thinking} of ${name}`).some(({ state }) => state === "held");
  if (plan.thinking) await until(() => expect(isThinking()).toBe(true));
  const { status, document } = await get(`${path}?wait=${plan.thinking ? 0 : 30}`, { token });
  expect(status, name).toBe(plan.status ?? "talking");

  for (const part of ["", "/messages", "/messages?side=buyer", "/messages?side=seller"]) read(path + part, { token });
  for (let version = 1; version <= (document?.version ?? 0); version++) read(`${path}/documents/${version}`, { token });
  return { path, buyer: sides[0], seller: sides[1] };
}

export async function seedApp(context, { organizationId, mutate, readAsOwner }) {
  const { get, post, read, model, receiver } = context;
  const { appId } = await mutate("apps.create", { organizationId, name: "Market" });
  const { key: token } = await mutate("apps.keys.create", {
    appId,
    name: "All",
    scopes: ["rooms:read", "rooms:write"],
  });
  const saveTemplate = (key, instructions) => post("/v1/agents", { key, name: key, instructions }, { token });
  for (const key of ["buyer", "seller"]) await saveTemplate(key, `Act as a careful ${key}.`);

  const rooms = {};
  for (const [name, plan] of Object.entries(ROOMS)) rooms[name] = await seedRoom(context, token, name, plan);
  await saveTemplate("seller", "A later wording, which no open room has.");

  // A second app holds the mock servers' addresses. Those ports are closed after the upgrade, when the first app's
  // rooms must still work.
  const other = await mutate("apps.create", { organizationId, name: "With a model of its own" });
  const { key } = await mutate("apps.keys.create", { ...other, name: "All", scopes: ["rooms:read", "rooms:write"] });
  const own = { provider: "anthropic", name: "own-model", baseUrl: model.url, apiKey: "own-key" };
  await mutate("apps.setModel", { ...other, model: own });
  await post("/v1/webhook", { url: receiver.inbox().url }, { token: key });
  await post("/v1/webhook/test", {}, { token: key });
  await until(async () => expect(JSON.stringify(await get("/v1/webhook", { token: key }))).toContain('"delivered"'));
  read("/v1/webhook", { token: key });
  readAsOwner("apps.get", { appId: other.appId });

  for (const list of ["agents", "rooms", "rooms?metadata.name=held"]) read(`/v1/${list}`, { token });
  for (const status of ["talking", "needs_decision", "stuck", "agreed", "closed"]) {
    read(`/v1/rooms?status=${status}`, { token });
  }
  for (const procedure of ["apps.get", "apps.usage"]) readAsOwner(procedure, { appId });
  return { appId, token, secret: SECRET, rooms };
}
