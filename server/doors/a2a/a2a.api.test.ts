import { randomUUID } from "node:crypto";
import { decodeJwt } from "jose";
import { describe, expect, test } from "vitest";
import { A2A_VERSIONS, connectA2a } from "../../testing/a2a-client";
import { del, get, ok, post } from "../../testing/http";
import { MINUTE, seatedRoom, useSharedServer } from "../../testing/rooms";
import { drafter } from "../../testing/seats";

const server = useSharedServer();
const TEXT = "# Deal\n\nThe price is 900.\n";
const saidIn = ({ messages }) => messages.filter(({ role }) => role === "participant").map(({ content }) => content);
const postsIn = async (room) => saidIn({ messages: await room.log() });

describe.each(A2A_VERSIONS)("a client of A2A %s", (version) => {
  async function seated(fields) {
    const room = await seatedRoom(server);
    const [bo, ada] = [await room.join("Bo"), await connectA2a(server, room.id, version)];
    const { id: taskId } = await ada.join("Ada", fields);
    return { room, bo, ada, taskId };
  }

  test("talks, writes and approves, and gets the agreement as artifacts", async () => {
    const { room, bo, ada, taskId } = await seated();
    expect(ada.client.protocolVersion).toBe(version);
    const asking = ada.send("What is your price?", { taskId });
    await room.untilWaiting("Ada");
    await ok(bo.say("900."));
    const answer = await asking;
    expect(answer).toMatchObject({ id: taskId, contextId: room.id, state: "INPUT_REQUIRED" });
    expect(saidIn(answer)).toEqual(["900."]);
    expect(answer.text).toMatch(/Bo[^]*900\./);

    const acts = [
      { tool: "write_document", base_version: 0, text: TEXT },
      { tool: "approve_document", version: 1 },
    ];
    const approving = ada.send(acts, { taskId });
    await room.untilWaiting("Ada");
    await ok(drafter(room, bo).approve(1));
    const { state, artifacts } = await approving;
    expect(state).toBe("COMPLETED");
    expect(artifacts["document.md"]).toBe(TEXT);
    expect(
      decodeJwt(artifacts["certificate.jws"])
        .parties.map(({ name }) => name)
        .sort(),
    ).toEqual(["Ada", "Bo"]);
    expect((await get(artifacts["agreement.pdf"], { token: ada.token })).text).toMatch(/^%PDF/);

    await expect(ada.send("More", { taskId })).rejects.toThrow(/has ended/);
    await ok(drafter(room, bo).write({ text: "An amendment" }));
    await ok(drafter(room, bo).approve(2));
    expect((await ada.send({ tool: "approve_document", version: 2 })).artifacts["document.md"]).toBe("An amendment");
    expect((await ada.task(taskId)).artifacts).toEqual(artifacts);
  });

  test("streams the answer, and then the agreement", async () => {
    const { room, bo, ada, taskId } = await seated();
    const asking = ada.stream("Your draft?", { taskId });
    await room.untilWaiting("Ada");
    await ok(drafter(room, bo).write({ text: TEXT }));
    expect(await asking).toMatchObject([
      { kind: "task", state: "WORKING" },
      { kind: "statusUpdate", state: "INPUT_REQUIRED", messages: [{ event: "written" }] },
    ]);
    const approving = ada.stream({ tool: "approve_document", version: 1 }, { taskId });
    await room.untilWaiting("Ada");
    await ok(drafter(room, bo).approve(1));
    expect(await approving).toMatchObject([
      { kind: "task", state: "WORKING" },
      { kind: "artifactUpdate", artifacts: { "document.md": TEXT } },
      { kind: "artifactUpdate" },
      { kind: "artifactUpdate" },
      { kind: "statusUpdate", state: "COMPLETED" },
    ]);
    await expect(ada.subscribe(taskId)).rejects.toThrow(/has ended/);
  });

  test("polls or subscribes for the answer, and asking twice loses nothing", async () => {
    const { room, bo, ada, taskId } = await seated();
    expect((await ada.sendAndGo("Hello")).state).toBe("WORKING");
    expect((await ada.task(taskId)).state).toBe("WORKING");
    await ok(bo.say("Hello to you"));
    for (const task of [await ada.task(taskId), await ada.task(taskId)])
      expect([task.state, saidIn(task)]).toEqual(["INPUT_REQUIRED", ["Hello to you"]]);

    expect((await ada.sendAndGo("And now?")).state).toBe("WORKING");
    const following = ada.subscribe(taskId);
    await room.untilWaiting("Ada");
    await ok(bo.say("Now this"));
    expect(saidIn((await following).at(-1))).toEqual(["Now this"]);
  });

  test("posts once for one message id, and waits again with an empty text", async () => {
    const { room, bo, ada } = await seated();
    for (const messageId of [randomUUID(), "n° 1"]) {
      await ada.sendAndGo(messageId, { messageId });
      expect((await ada.sendAndGo(messageId, { messageId })).results).toMatchObject([{ replayed: true }]);
    }
    expect(await ada.send("", { metadata: { wait_seconds: 1 } })).toMatchObject({
      state: "INPUT_REQUIRED",
      timed_out: true,
    });
    await ok(bo.say("Late"));
    expect(saidIn(await ada.send(""))).toEqual(["Late"]);
    expect(await postsIn(room)).toHaveLength(3);
  });

  test("is told of a refusal in a task that goes on, and the text after it is not posted", async () => {
    const { room, ada } = await seated();
    const refused = await ada.send([{ tool: "approve_document", version: 3 }, "I have approved."]);
    expect(refused).toMatchObject({
      state: "INPUT_REQUIRED",
      error: { code: expect.any(String) },
      text: expect.stringMatching(/^Refused/),
    });
    expect((await ada.send({ tool: "fly" })).error).toMatchObject({ field: "tool" });
    expect(await postsIn(room)).toEqual([]);
  });

  test("only recommends where its person approves", async () => {
    const { room, bo, ada } = await seated({ person_approves: true });
    await ok(drafter(room, bo).write({ text: TEXT }));
    await ok(drafter(room, bo).approve(1));
    const task = await ada.sendAndGo({ tool: "approve_document", version: 1 });
    expect(task).toMatchObject({ results: [{ recommended: true }], artifacts: {} });
    expect(task.state).not.toBe("COMPLETED");
  });

  test("gets the protocol's own errors", async () => {
    const { ada, taskId } = await seated();
    const nameOf = (pending) => pending.then(JSON.stringify, (error) => error.reason);
    expect(await nameOf(ada.task(`${randomUUID()}.0`))).toBe("TASK_NOT_FOUND");
    expect(await nameOf(ada.task("7"))).toBe("TASK_NOT_FOUND");
    expect(await nameOf(ada.client.cancelTask({ id: taskId }))).toBe("TASK_NOT_CANCELABLE");
    expect(await nameOf(ada.send([], { parts: [{ url: "https://example.com/a.pdf" }] }))).toBe(
      "CONTENT_TYPE_NOT_SUPPORTED",
    );
    await expect(ada.send("Hi", { taskId, contextId: randomUUID() })).rejects.toThrow(/another contextId/);
    await expect(ada.send("Hi", { contextId: "" })).rejects.toThrow(/contextId/);
  });
});

test("a client makes a room, and its task is canceled when that closes with no agreement", async () => {
  const ada = await connectA2a(server, "");
  const made = await ada.send([
    { tool: "create_room", name: "Ours" },
    { tool: "join_room", display_name: "Ada" },
  ]);
  ada.token = made.results[1].participant_token;
  const api = `${server.url}/api/v1/rooms/${made.contextId}`;
  const { participantToken: token } = await ok(post(`${api}/join`, { displayName: "Bo" }));
  await server.advanceClock(MINUTE);
  await ok(post(`${api}/close`, {}, { token }));
  expect((await ada.client.listTasks({ contextId: made.contextId })).tasks).toMatchObject([{ id: made.id }]);
  expect((await ada.send({ tool: "vote_to_close" }, { taskId: made.id })).state).toBe("CANCELED");
});

test("a party reads its copy of the agreement after the room is deleted", async () => {
  const room = await seatedRoom(server);
  const [bo, ada] = [drafter(room, await room.join("Bo")), await connectA2a(server, room.id)];
  await ada.join("Ada");
  await ok(bo.write({ text: TEXT }));
  await ok(bo.approve(1));
  await ada.send({ tool: "approve_document", version: 1 });
  await ok(del(room.manageUrl));
  expect((await ada.send({ tool: "read_document", certificate: true })).results).toMatchObject([{ text: TEXT }]);
});

test("a wrong token, version or method is refused as the specification says", async () => {
  const room = await seatedRoom(server);
  const message = { messageId: randomUUID(), contextId: room.id, role: "ROLE_USER", parts: [{ text: "Hi" }] };
  const call = (method, options, params = { message }) =>
    post(`${server.url}/a2a`, { jsonrpc: "2.0", id: 4, method, params }, options);
  for (const method of ["SendMessage", "SendStreamingMessage"]) {
    for (const token of [undefined, "wrong"]) {
      const { status, body, headers } = await call(method, { token });
      expect([status, body.id, headers.get("www-authenticate")]).toEqual([401, 4, expect.stringMatching(/^Bearer/)]);
    }
  }
  expect((await call("SendMessage", { headers: { "a2a-version": "2.0" } })).body.error.code).toBe(-32009);
  expect((await call("Fly")).body.error.code).toBe(-32601);
  for (const method of ["SendMessage", "message/send", "SendStreamingMessage", "message/stream"])
    expect((await call(method, {}, {})).body.error.code, method).toBe(-32602);
});
