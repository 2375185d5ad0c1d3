import { execFile } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import type { CreatedRoom, JoinedRoom } from "../../server/room/room.types";
import { organization } from "../../server/testing/accounts";
import type { TestServer } from "../../server/testing/server";
import { call, download } from "./calls";
import { contractOf, PRICE, sentences } from "./inputs";
import type { Story } from "./story";

// What people, their commands and their apps do.

interface Team {
  organizationId: string;
  token: string;
  owner: { mutate: (path: string, input: object) => Promise<{ body: Record<string, string> }> };
}
const teamOn = (server: TestServer): Promise<Team> => organization(server) as Promise<Team>;

export const pages = (messages: number, contractPages: number): Story => ({
  title: `Pages' HTML, ${messages} messages and ${contractPages || "no"} pages of contract`,
  rounds: 150,
  async prepare({ url }) {
    const room = await call<CreatedRoom>(`${url}/api/v1/rooms`, { json: { name: "Deal", maxMessages: 2000 } });
    const api = `${url}/api/v1/rooms/${room.roomId}`;
    const { participantToken: token, seatUrl } = await call<JoinedRoom>(`${api}/join`, { json: { displayName: "A" } });
    for (let n = 0; n < messages; n++) await call(`${api}/messages`, { json: { content: sentences(400) }, token });
    await call(`${api}/document`, { method: "PUT", json: { baseVersion: 0, text: contractOf(contractPages) }, token });
    const addresses = {
      "a nearly empty page": `${url}/forgot-password`,
      lobby: `${url}/`,
      viewer: room.viewerUrl,
      seat: seatUrl,
      owner: room.manageUrl,
    };
    return async (step) => {
      for (const [name, address] of Object.entries(addresses)) await step(name, () => download(address, "text/html"));
    };
  },
});

export const dashboard = (rooms: number): Story => ({
  title: `Dashboard, ${rooms} rooms`,
  rounds: 30,
  async prepare(server) {
    const { organizationId, token } = await teamOn(server);
    for (let n = 0; n < rooms; n++)
      await call(`${server.url}/`, { json: { author: "A", content: `Room ${n}. ${sentences(400)}` }, token });
    const list = (query: string): Promise<unknown> =>
      call(
        `${server.url}/api/trpc/dashboard.rooms?input=${encodeURIComponent(JSON.stringify({ organizationId, query }))}`,
        { token },
      );
    return async (step) => {
      await step("list", () => list(""));
      await step("search", () => list("written notice"));
    };
  },
});

export const app = (contractPages: number): Story => ({
  title: `Apps API, ${contractPages || "no"} pages of contract`,
  rounds: 30,
  async prepare(server) {
    const { organizationId, owner } = await teamOn(server);
    const { appId } = (await owner.mutate("apps.create", { organizationId, name: "Market" })).body;
    const keyRequest = { appId, name: "Key", scopes: ["rooms:read", "rooms:write"] };
    const { key: token } = (await owner.mutate("apps.keys.create", keyRequest)).body;
    const rooms = `${server.url}/v1/rooms`;
    return async (step) => {
      const sides = ["a", "b"].map((ref) => ({ ref, name: ref, voice: "person" }));
      const json = { goal: "Agree.", sides, document: contractOf(contractPages) };
      const { id } = await step("open a room", () => call<{ id: string }>(rooms, { json, token }));
      const approve = (ref: string): Promise<unknown> =>
        call(`${rooms}/${id}/sides/${ref}/approve`, { json: { version: 1 }, token });
      await step("read the room", () => call(`${rooms}/${id}`, { token }));
      await step("list rooms", () => call(rooms, { token }));
      await step("read the document", () => call(`${rooms}/${id}/documents/1`, { token }));
      await step("approve", () => approve("a"));
      await step("the last approval", () => approve("b"));
      await step("export", () => call(`${rooms}/${id}/export.json`, { token }));
    };
  },
});

export const commandLine = (contractPages: number): Story => ({
  title: `Command line, ${contractPages || "no"} pages of contract`,
  rounds: 3,
  prepare: ({ url }) =>
    Promise.resolve(async (step) => {
      const home = await mkdtemp(join(tmpdir(), "parlour-bench-"));
      const env = { ...process.env, PARLOUR_HOME: home, PARLOUR_URL: url };
      const run = (name: string, ...args: string[]): Promise<{ stdout: string }> =>
        step(name, () => promisify(execFile)(process.execPath, ["dist/parlour.mjs", ...args], { env, maxBuffer: 1e7 }));
      const [draft, pdf] = [join(home, "draft.md"), join(home, "agreement.pdf")];
      await writeFile(draft, contractOf(contractPages));
      await step("Node itself", () => promisify(execFile)(process.execPath, ["--eval", ""]));
      const created = await run("create", "create", "Deal", "--as", "A", "--json");
      const { conversation_url: room } = JSON.parse(created.stdout) as { conversation_url: string };
      await run("join", "join", room, "--as", "B");
      await run("post", "say", room, "--as", "A", sentences(400));
      await run("write", "document", "write", room, "--as", "A", draft);
      await run("read the document", "document", room, "--as", "B");
      await run("edit", "document", "edit", room, "--as", "B", "--old", PRICE, "--new", "The price is 950 EUR.");
      for (const name of ["A", "B"]) await run("approve", "document", "approve", room, "2", "--as", name);
      await run("make the PDF", "document", "pdf", room, "--as", "A", "--output", pdf);
      await run("verify", "verify", pdf, "--server", url);
      await rm(home, { recursive: true });
    }),
});
