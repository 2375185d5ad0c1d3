import { decodeJwt } from "jose";
import { expect, test } from "vitest";
import { checkSignatures } from "../keys/check-signatures";
import { useHostedServer } from "../testing/hosted";
import { get, ok, outcome, post } from "../testing/http";
import { giveKey, newKey } from "../testing/own-keys";
import { holderOf } from "../testing/signers";
import { APP_SCOPES } from "./limits";

const { server, app } = useHostedServer();

test("an app cannot approve for a side without the side's key, and a test's signatures stay a test's", async () => {
  const { key: token } = await ok(app.manage("keys.create", { name: "Tests", scopes: APP_SCOPES, isTest: true }));
  const [buyersKey, sellersKey] = [await newKey(), await newKey()];
  const sides = [
    { ref: "buyer", name: "Buyer", voice: "person", public_key: buyersKey.jwk },
    { ref: "seller", name: "Seller", voice: "agent", person_approves: false },
  ];
  const request = { goal: "Sell the piano.", sides, require: ["signature"] };
  const { id, seats } = await ok(post(`${server.url}/v1/rooms`, request, { token }));
  const [path, room] = [`${server.url}/v1/rooms/${id}`, { api: `${server.url}/api/v1/rooms/${id}` }];
  const approve = (ref, signature) => post(`${path}/sides/${ref}/approve`, { version: 1, signature }, { token });
  const seller = holderOf(room, seats[1].token);
  await ok(seller.write(0, "The price is 950."));
  for (const ref of ["buyer", "seller"]) expect(await outcome(approve(ref))).toBe("403 signature_required");

  await ok(giveKey(room, seller.token, sellersKey.jwk));
  const { statement } = await ok(get(`${path}/documents/1`, { token }));
  await ok(seller.approve(1, { signature: await sellersKey.sign(statement) }));
  expect(await ok(approve("buyer", await buyersKey.sign(statement)))).toMatchObject({ status: "agreed" });
  const payload = decodeJwt((await ok(get(`${path}/certificate`, { token }))).jws);
  expect((await checkSignatures(payload)).problems).toEqual([]);
  expect((await checkSignatures({ ...payload, test: undefined })).problems).toHaveLength(2);
});
