import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { onPostgres, StartFailure, startServer, type StartOptions, type TestServer } from "./server";

let server: TestServer;
beforeAll(async () => void (server = await startServer()));
afterAll(() => server.stop());

/** The one line that a refused start prints. */
async function refusal(options: StartOptions) {
  const outcome = await startServer(options).then(
    (started) => started.stop(),
    (error) => error,
  );
  expect(outcome).toBeInstanceOf(StartFailure);
  expect(outcome.exitCode).toBe(1);
  expect(outcome.output).toMatch(/^.+\n$/);
  return outcome.output;
}

async function createRoom() {
  const reply = await fetch(`${server.url}/api/v1/rooms`, {
    method: "POST",
    body: JSON.stringify({ name: "Release" }),
  });
  expect(reply.status).toBe(201);
  return (await reply.json()).roomId;
}

async function readRoom(id: string, from = server) {
  const reply = await fetch(`${from.url}/api/v1/rooms/${id}`);
  expect(reply.status).toBe(200);
  return reply.json();
}

test.each([
  ["PORT", "eighty"],
  ["PUBLIC_URL", "parlour.example.com"],
  ["DATABASE_URL", "mysql://127.0.0.1/parlour"],
])("a wrong %s stops the start with one line that names it", async (name, value) => {
  expect(await refusal({ env: { [name]: value } })).toContain(name);
});

test("a port that is taken stops the start with one line", async () => {
  expect(await refusal({ env: { PORT: new URL(server.url).port } })).toContain("PORT");
});

test.skipIf(onPostgres)("a second process on the same folder is refused, and the first carries on", async () => {
  expect(await refusal({ alongside: server })).toMatch(/^DATA_DIR .* is in use/);
  await createRoom();
});

test.runIf(onPostgres)("a second instance serves the first one's rooms", { tags: "postgres" }, async () => {
  const second = await startServer({ alongside: server });
  onTestFinished(() => second.stop());
  expect(await readRoom(await createRoom(), second)).toMatchObject({ name: "Release" });
});

test.each(["SIGKILL", "SIGTERM"] as const)(
  "what was acknowledged before %s is there after it",
  { tags: "postgres" },
  async (signal) => {
    const id = await createRoom();
    await server.restart({
      signal,
      whileStopped: async ({ prisma }) => expect(await prisma.room.count({ where: { id } })).toBe(1),
    });
    expect(await readRoom(id)).toMatchObject({ roomId: id, name: "Release" });
  },
);

test("the harness's clock moves the server's, across a restart too", async () => {
  const day = 86_400_000;
  const createdAt = async () => Date.parse((await readRoom(await createRoom())).createdAt);
  const tomorrow = (await createdAt()) + day;
  await server.advanceClock(day);
  expect(await createdAt()).toBeGreaterThanOrEqual(tomorrow);
  await server.restart({ signal: "SIGKILL" });
  expect(await createdAt()).toBeGreaterThanOrEqual(tomorrow);
});
