import { Webhook } from "standardwebhooks";
import { afterAll, beforeAll, expect, test } from "vitest";
import { browser, person } from "../accounts";
import { ok } from "../http";
import { startReceiver } from "../receiver";
import { MINUTE } from "../rooms";
import { startScriptedModel } from "../scripted-model";
import { startServer } from "../server";
import { clientOf } from "./client";
import { expectedToday } from "./differences";
import { testAgreements } from "./go-on-agreements";
import { testNegotiations } from "./go-on-negotiating";
import { testOpenDeals } from "./go-on-open-deals";

/**
 * The tests of today's server on a release's data, in order. `prepare` gives that data's `storage`, and as `made`
 * what `seed` said of it.
 */
export function testUpgrade(release, prepare) {
  const [server, model, receiver, made, storage] = [{}, {}, {}, {}, {}];
  const client = clientOf(server);
  const { send, get, post } = client;

  beforeAll(async () => {
    const prepared = await prepare();
    Object.assign(made, prepared.made);
    Object.assign(storage, prepared.storage);
    Object.assign(model, await startScriptedModel());
    Object.assign(receiver, await startReceiver());
    const env = { ...model.env, ...receiver.env, SIGNUP: "open" };
    Object.assign(server, await startServer({ storage, env, now: Date.parse(made.madeAt) }));
  });
  afterAll(async () => {
    await server.stop?.();
    await storage.remove?.();
    model.stop?.();
    receiver.stop?.();
  });

  async function expectSameReplies(calls) {
    for (const call of calls)
      expect.soft(await send(call), `${call.kind ?? "read"} ${call.path}`).toMatchObject(expectedToday(call.reply));
  }

  test("everything reads as it did", () => expectSameReplies(made.reads));

  test("every stored retry key replays, and writes nothing", async () => {
    await expectSameReplies(made.retries);
    await expectSameReplies(made.reads);
  });

  test("a stored retry key still refuses another request", async () => {
    const changes = {
      create: { name: "Other", content: "Other" },
      join: { displayName: "Other" },
      post: { content: "Other" },
      client_message_id: { content: "Other" },
      coordination: { actor_label: "Other" },
      retention: { expires_at: made.madeAt },
      claim: { revoke_links: false },
      webhook: { url: "https://example.com/other" },
      app: { goal: "Other" },
    };
    for (const [kind, change] of Object.entries(changes)) {
      const call = made.retries.find((each) => each.kind === kind);
      const { status, body } = await send({ ...call, json: { ...call.json, ...change } });
      expect([kind, status, body.error?.reason ?? body.error?.code]).toEqual([kind, 409, "idempotency_conflict"]);
    }
  });

  test("passwords, an invitation and tokens go on, and so does what was revoked or deleted", async () => {
    const { organizationId, memberEmail, invitation, token, readOnlyToken } = made.accounts;
    const member = browser(server);
    await member.signIn(memberEmail);
    await ok((await person(server)).mutate("organizations.invitations.accept", { token: invitation }));
    const search = async () => (await ok(member.query("dashboard.rooms", { organizationId, query: "marzip" }))).rooms;
    await expect.poll(search).toHaveLength(1);

    const call = { path: `/${made.rooms.claimed.id}`, json: { content: "Later" } };
    expect((await client.ok({ ...call, token })).message).toMatchObject({ author: "Founder", sequence: 3 });
    expect((await send({ ...call, token: readOnlyToken })).status).toBe(403);
    expect((await send({ path: call.path })).body.error.reason).toBe("link_revoked");
    expect((await send({ path: `/${made.rooms.deleted.id}` })).status).toBe(410);
  });

  test("an open room takes a third seat and closes with the vote that it held, and closed rooms stay so", async () => {
    const { open, agreed, deserted } = made.rooms;
    const join = (password) => send({ path: `${open.api}/join`, json: { displayName: "C", password } });
    expect((await join("wrong")).body.error.code).toMatch(/password/);
    const tokens = [open.tokens[1], (await join("sesame")).body.participantToken];
    await post(`${open.api}/messages`, { content: "Monday suits me." }, { token: tokens[0] });
    await server.advanceClock(MINUTE);
    for (const token of tokens) await post(`${open.api}/close`, { summary: "Ship on Monday." }, { token });
    expect(await get(open.api)).toMatchObject({ status: "closed", closedReason: "vote", agreement: "Ship on Monday." });

    for (const room of [agreed, deserted]) {
      const late = await send({ path: `${room.api}/messages`, json: { content: "Late" }, token: room.tokens[0] });
      expect(late.body.error.code).toBe("room_closed");
    }
  });

  test("a webhook's pending delivery arrives, signed with the secret that it had", async () => {
    const { path, secret, pendingEventId } = made.rooms.link.webhook;
    const inbox = receiver.inbox();
    await client.ok({ method: "PATCH", path, json: { url: inbox.url } });
    await server.advanceClock(16 * MINUTE);
    await expect.poll(() => inbox.received().length).toBe(1);
    const [{ headers, body, json }] = inbox.received();
    expect([json.event_id, body]).toEqual([pendingEventId, expect.stringContaining("Not yet delivered")]);
    const sentAt = new Date(headers["webhook-timestamp"] * 1000);
    expect(headers["webhook-signature"]).toBe(new Webhook(secret).sign(headers["webhook-id"], sentAt, body));
  });

  test("a link room keeps its names' passwords, its links and its pending proposal", async () => {
    const { id, manage, generatedPassword, getPost, pendingProposal } = made.rooms.link;
    const say = (author, name_password) => send({ path: `/${id}`, json: { author, name_password, content: "Later" } });
    const passwords = { Opener: "for Opener", "The host": "for Opener", Guest: generatedPassword };
    for (const [author, password] of Object.entries(passwords)) {
      expect((await say(author, "wrong")).body.error.reason).toBe("wrong_name_password");
      expect((await say(author, password)).status).toBe(201);
    }
    await get(`${getPost}&author=Fetcher&content=Fetched&request_id=later`);
    expect((await get(`/${id}`)).messages.at(-1)).toMatchObject({ content: "Fetched", sequence: 12 });
    const publication = { ...pendingProposal, owner_label: "Olga", client_retry_id: "later" };
    const { published_revision } = await post(`${manage}/coordination/publish`, publication);
    expect(published_revision).toBe(pendingProposal.base_revision + 1);
  });

  testNegotiations(client, model, made);
  if (release.hasDocuments) {
    testAgreements(client, server, made);
    testOpenDeals(client, made);
  }

  test("the server logged no error", () => expect(server.output()).not.toMatch(/"level":(50|"error")/));
}
