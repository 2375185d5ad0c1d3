// @module-tag postgres
import { beforeAll, expect, test } from "vitest";
import { organization } from "../testing/accounts";
import { newApp } from "../testing/hosted";
import { get, ok, post } from "../testing/http";
import { seatedRoom, useServer } from "../testing/rooms";
import { APP_SCOPES } from "./limits";

const server = useServer({ env: { SIGNUP: "open" } });
const FRAMING = { origins: ["https://shop.example.com"], name: "The <b>Shop</b>" };

let app, testKey;
beforeAll(async () => {
  app = await newApp(server, await organization(server));
  ({ key: testKey } = await ok(app.manage("keys.create", { name: "Test", scopes: APP_SCOPES, isTest: true })));
});

async function sidePage(token) {
  const sides = ["a", "b"].map((ref) => ({ ref, name: ref, voice: "person" }));
  const { id } = await ok(post(`${server.url}/v1/rooms`, { goal: "Agree", sides }, { token }));
  return (await ok(post(`${server.url}/v1/rooms/${id}/sides/a/seat`, {}, { token }))).seat_url;
}

async function whoMayFrame(url, headers) {
  const reply = await get(url, { headers: { accept: "text/html", ...headers } });
  const [, ancestors] = /frame-ancestors ([^;]*)/.exec(reply.headers.get("content-security-policy"));
  return [ancestors, reply.headers.get("x-frame-options")];
}
const NOBODY = ["'none'", "DENY"];

test("only the app's own origins may frame its sides' pages, and no other page", async () => {
  const [live, ofTest] = [await sidePage(app.key), await sidePage(testKey)];
  expect(await whoMayFrame(live)).toEqual(NOBODY);
  const origins = [" HTTPS://Shop.Example.com:443/ ", "http://localhost:4000"];
  expect((await ok(app.post("/framing", { ...FRAMING, origins, color: "0A66C2" }))).framing).toEqual({
    ...FRAMING,
    origins: ["https://shop.example.com", "http://localhost:4000"],
    color: "#0a66c2",
  });
  expect(await whoMayFrame(live)).toEqual(["https://shop.example.com http://localhost:4000", null]);
  const { text } = await get(live, { headers: { accept: "text/html" } });
  expect(text).toContain("The &lt;b&gt;Shop&lt;/b&gt;");
  expect(text).not.toContain("API reference");

  const { id: roomId } = await seatedRoom(server);
  const { seatUrl } = await ok(post(`${server.url}/api/v1/rooms/${roomId}/join`, { displayName: "A" }));
  const forged = { "x-parlour-framing": encodeURIComponent(JSON.stringify(FRAMING)) };
  for (const url of [ofTest, seatUrl, `${live}x`, `${live}/more`, `${server.url}/seat/`, `${server.url}/verify`])
    expect(await whoMayFrame(url, forged), url).toEqual(NOBODY);

  await ok(app.del("/framing"));
  await ok(app.post("/framing", FRAMING, { token: testKey }));
  expect(await ok(app.get("/framing"))).toEqual({ framing: null });
  expect([await whoMayFrame(live), await whoMayFrame(ofTest)]).toEqual([NOBODY, ["https://shop.example.com", null]]);
});

test.each([
  [{ origins: ["*"] }, "origins.0"],
  [{ origins: ["https://*.example.com"] }, "origins.0"],
  [{ origins: ["https://a.example;script-src"] }, "origins.0"],
  [{ origins: ["http://shop.example.com"] }, "origins.0"],
  [{ origins: ["https://shop.example.com/cart"] }, "origins.0"],
  [{ return_url: "javascript:alert(1)" }, "return_url"],
  [{ logo_url: "https://a.example'unsafe-inline'/logo.png" }, "logo_url"],
  [{ color: "red; position: fixed" }, "color"],
])("%j is refused", async (fields, field) => {
  expect((await app.post("/framing", { ...FRAMING, ...fields })).body.error).toMatchObject({ field });
});
