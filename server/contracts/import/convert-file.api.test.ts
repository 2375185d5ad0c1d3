import { expect, test } from "vitest";
import { organization } from "../../testing/accounts";
import { outcome, request } from "../../testing/http";
import { useServer } from "../../testing/rooms";

const server = useServer({ env: { GUEST_ROOMS: "off", SIGNUP: "open", RATE_LIMITS: "on" } });

test("a private server converts only for those who may open a room, and only so often", async () => {
  const convert = (headers) => outcome(request("POST", `${server.url}/api/v1/convert`, { body: "Hi", headers }));
  expect(await convert()).toBe("401 account_required");
  const { owner } = await organization(server);
  const asPage = { cookie: owner.cookie(), origin: server.url };
  for (let count = 0; count < 30; count++) expect(await convert(asPage)).toBe("200");
  expect(await convert(asPage)).toBe("429 rate_limited");
});
