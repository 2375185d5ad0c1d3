import { expect, test } from "vitest";
import { get, ok, outcome } from "../testing/http";
import { linkRoom, useServer } from "../testing/rooms";
import { deal } from "../testing/signers";

const server = useServer();

/** Next names its own headers in every reply's `Vary`. */
const cameThroughNext = ({ headers }) => /\brsc\b/.test(headers.get("vary"));

test("no call goes through Next, whether an agent or a page makes it", async () => {
  const { seller, buyer, certificate } = await deal(server);
  const replies = [
    await seller.write(0, "A text"),
    await seller.approve(1),
    await buyer.approve(1),
    await certificate(),
  ];
  for (const path of ["/", "/openapi.json", "/v1/rooms", "/mcp", "/api/trpc/health"])
    replies.push(await fetch(server.url + path));
  expect(replies.filter(cameThroughNext)).toEqual([]);
  expect(replies.at(-1).headers.get("content-encoding")).toBe("gzip");
});

test("a browser gets a page where there is one, and the door's reply elsewhere", async () => {
  const { url, manageUrl } = await linkRoom(server);
  const isPage = async (address) => cameThroughNext(await fetch(address, { headers: { accept: "text/html" } }));
  const pages = [
    url,
    `${url}/claim`,
    manageUrl,
    `${manageUrl}/claim`,
    `${server.url}/sign-in`,
    `${server.url}/docs/webhooks`,
  ];
  for (const address of pages) expect(await isPage(address), address).toBe(true);
  const calls = [`${url}/export.md`, `${url}/agent`, `${url}/coordination`, `${manageUrl}/webhooks`];
  for (const address of calls) expect(await isPage(address), address).toBe(false);
});

test("a door gets an odd path as it was sent", async () => {
  expect(await outcome(get(`${server.url}/api/v1//rooms`))).toBe("404 route_not_found");
  expect(await outcome(get(`${server.url}/api/v1/rooms/%E9`))).toBe("404 room_not_found");
  expect(await outcome(get(`${server.url}/0.5/messages/1`))).toBe("404 room_not_found");
  expect((await ok(get(`${(await linkRoom(server)).url}/`))).latest_message).toBe(1);
});
