import { randomBytes } from "node:crypto";
import { longContract } from "../../server/testing/word-files";
import { openPair } from "../client";
import { call, download, upload } from "./calls";
import type { Story } from "./story";

/** A supplier's Word file goes in, gets three suggestions, goes to a lawyer and back, and is agreed. */
export const wordContract = (pages: number): Story => ({
  title: `A Word contract of ${pages} pages`,
  rounds: 6,
  async prepare(server) {
    const file = await longContract(pages);
    return async (step) => {
      const { api, tokens } = await openPair(server);
      const [supplier = "", buyer] = tokens;
      const [document, comments] = [`${api}/document`, `${api}/document/comments/batch`];
      await step("Word file in", () => upload("PUT", `${document}?baseVersion=0`, supplier, file));
      await step("outline", () => call(`${document}?outline=true`));
      await step("one clause", () => call(`${document}?clause=2.1`));
      const suggestions = [1, 2, 3].map((n) => ({
        quote: `package ${n}-1 within 11`,
        replacement: `package ${n}-1 within 7`,
      }));
      const made = await step("three suggestions", () =>
        call<{ comments: { id: string }[] }>(comments, { json: { version: 1, comments: suggestions }, token: buyer }),
      );
      const actions = made.comments.map(({ id }, index) => ({ id, action: index < 2 ? "accept" : "reject" }));
      await step("accept two, reject one", () => call(comments, { json: { actions }, token: supplier }));
      await step("clean Word file out", () => download(`${document}.docx`));
      const redline = await step("redline out", () => download(`${document}.docx?diffFrom=1`));
      await step("redline back", () => upload("PUT", `${document}?baseVersion=2`, supplier, redline));
      for (const token of tokens)
        await step("approve", () => call(`${document}/approve`, { json: { version: 2 }, token }));
      await step("make the PDF", () => download(`${api}/agreement.pdf`));
      await step("the PDF again", () => download(`${api}/agreement.pdf`));
    };
  },
});

export const sharedFile = (kib: number): Story => ({
  title: `A file of ${kib} KiB`,
  rounds: 12,
  prepare: (server) =>
    Promise.resolve(async (step) => {
      const { api, tokens } = await openPair(server);
      const [bytes, [token = ""]] = [randomBytes(kib * 1024), tokens];
      const { id } = await step("upload", () =>
        upload<{ id: string }>("POST", `${api}/files?name=a.bin`, token, bytes),
      );
      await call(`${api}/messages`, { json: { content: "Here.", files: [id] }, token });
      await step("download", () => download(`${api}/files/${id}`));
    }),
});
