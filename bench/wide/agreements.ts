import type { CreatedRoom, JoinedRoom } from "../../server/room/room.types";
import { a2aAt, call, download, mcpAt } from "./calls";
import { contractOf, PRICE, sentences } from "./inputs";
import type { Story } from "./story";

// The way from a new room to a certificate, through each interface that agents use.

const EDITS = [{ old: PRICE, new: "The price is 950 EUR." }];
const SUGGESTION = { quote: "950 EUR", replacement: "920 EUR", text: "Meet us halfway." };
const sizeOf = (pages: number): string => (pages ? `${pages} pages` : "a short document");

export const overHttp = (pages: number): Story => ({
  title: `Conference door, ${sizeOf(pages)}`,
  rounds: 90,
  prepare: ({ url }) =>
    Promise.resolve(async (step) => {
      const text = contractOf(pages);
      const room = await step("create", () => call<CreatedRoom>(`${url}/api/v1/rooms`, { json: { name: "Deal" } }));
      const api = `${url}/api/v1/rooms/${room.roomId}`;
      const join = async (displayName: string): Promise<string | undefined> =>
        (await step("join", () => call<JoinedRoom>(`${api}/join`, { json: { displayName } }))).participantToken;
      const [a, b] = [await join("A"), await join("B")];
      const write = (json: object, token = a): Promise<unknown> =>
        call(`${api}/document`, { method: "PUT", json, token });
      const approve = (version: number, token = a): Promise<unknown> =>
        call(`${api}/document/approve`, { json: { version }, token });

      await step("read the room", () => call(api));
      await step("write", () => write({ baseVersion: 0, text }));
      await step("read the document", () => call(`${api}/document`));
      await step("edit", () => write({ baseVersion: 1, edits: EDITS }, b));
      await step("diff", () => call(`${api}/document?diffFrom=1`));
      const { id } = await step("suggest", () =>
        call<{ id: string }>(`${api}/document/comments`, { json: { version: 2, ...SUGGESTION }, token: a }),
      );
      await step("read the comments", () => call(`${api}/document/comments`));
      await step("accept", () => call(`${api}/document/comments/${id}`, { json: { action: "accept" }, token: b }));
      await step("approve", () => approve(3));
      await step("the last approval", () => approve(3, b));
      await step("certificate", () => call(`${api}/certificate`));
    }),
});

export const withTools = (door: "MCP" | "A2A", pages: number): Story => ({
  title: `${door}, ${sizeOf(pages)}`,
  rounds: 45,
  prepare: ({ url }) =>
    Promise.resolve(async (step) => {
      const [text, use] = [contractOf(pages), door === "MCP" ? mcpAt(url) : a2aAt(url)];
      const timed = <Reply = Record<string, string>>(name: string, tool: string, args: object): Promise<Reply> =>
        step(name, () => use<Reply>(tool, args));
      // An A2A call needs a room as its context, so only MCP makes one.
      const { conversation_url: room_url } = await step("create, over MCP", () =>
        mcpAt(url)("create_room", { name: "Deal" }),
      );
      const join = async (display_name: string): Promise<object> => ({
        room_url,
        participant_token: (await timed("join", "join_room", { room_url, display_name })).participant_token,
      });
      const [a, b] = [await join("A"), await join("B")];
      await timed("post", "post_message", { ...a, content: sentences(400) });
      await timed("write", "write_document", { ...a, base_version: 0, text });
      await timed("read the document", "read_document", b);
      await timed("edit", "write_document", { ...b, base_version: 1, edits: EDITS });
      await timed("suggest", "comment_on_document", { ...a, version: 2, comments: [SUGGESTION] });
      await timed("approve", "approve_document", { ...a, version: 2 });
      await timed("the last approval", "approve_document", { ...b, version: 2 });
    }),
});

export const inLinkRoom = (messages: number): Story => ({
  title: `Thread door, ${messages} messages`,
  rounds: messages > 100 ? 9 : 45,
  prepare: ({ url: origin }) =>
    Promise.resolve(async (step) => {
      const said = (author: string): object => ({ author, name_password: `of ${author}`, content: sentences(400) });
      const opening = { ...said("A"), content: "Release plan" };
      const { room, manage_url: manageUrl } = await step("create", () =>
        call<{ room: { id: string }; manage_url: string }>(`${origin}/`, { json: opening }),
      );
      const url = `${origin}/${room.id}`;
      for (let n = 1; n < messages; n++) {
        const json = said(n % 2 ? "B" : "A");
        await step("post", () => call(url, { json }));
      }
      await step("read as JSON", () => download(`${url}?after=0`, "application/json"));
      await step("read as Markdown", () => download(url, "text/markdown"));
      await step("search", () => download(`${url}?q=written+notice`, "application/json"));
      await step("export", () => download(`${url}/export.json`));
      await step("export as a zip", () => download(`${url}/export.zip`));
      const task = { client_retry_id: "1", to: "B", task: sentences(100) };
      await step("assign a task", () => call(`${manageUrl}/coordination/requests`, { json: task }));
      await step("read the record", () => call(`${url}/coordination`));
    }),
});
