import { expect, test } from "vitest";
import { download } from "../../testing/files";
import { useHostedServer } from "../../testing/hosted";
import { giveUp, write } from "../../testing/scripted-model";
import { trackedIn } from "../../testing/word-processor";

const { server, app, open } = useHostedServer();

test("an app gets a redline under its sides' names", async () => {
  const room = await open({
    document: "The piano costs 900.",
    buyer: [write("The piano costs 800.")],
    seller: [giveUp("No.")],
  });
  await room.settled();
  const url = `${server.url}/v1${room.path}/document.docx?diff_from=1`;
  const { bytes } = await download(url, { authorization: `Bearer ${app.key}` });
  expect(await trackedIn(bytes)).toEqual([`${room.buyer.name} -900`, `${room.buyer.name} +800`]);
  expect((await download(url)).status).toBe(401);
});
