import { expect, test } from "vitest";
import { CONTRACT } from "../testing/comments";
import { newApp, useHostedServer } from "../testing/hosted";
import { ok, outcome, withKey } from "../testing/http";
import { signer } from "../testing/signers";

const { server, team, app } = useHostedServer();

test("an app comments and decides for its sides, which it knows by their refs", async () => {
  const sides = ["seller", "buyer"].map((ref) => ({ ref, name: `The ${ref}`, voice: "agent" }));
  const { id, seats } = await ok(app.post("/rooms", { goal: "Agree.", sides }));
  await ok(signer({ api: `${server.url}/api/v1/rooms/${id}` }, { token: seats[0].token }).write(0, CONTRACT));
  const [room, asSeller, asBuyer] = ["", "/sides/seller", "/sides/buyer"].map((path) => `/rooms/${id}${path}`);
  expect((await ok(app.get(`${room}/documents/1/outline`))).outline).toHaveLength(7);

  const suggest = () => app.post(`${asBuyer}/comments`, { version: 1, quote: "8%", replacement: "4%" }, withKey("k"));
  const made = await ok(suggest());
  expect(made).toMatchObject({ from: "buyer", clause: "1.2", status: "open" });
  expect((await ok(suggest())).id).toBe(made.id);
  expect(await outcome(app.post(`${asBuyer}/comments/${made.id}`, { action: "accept" }))).toBe("403 own_suggestion");
  expect((await ok(app.get(`${room}/documents/1`))).open_comments).toBe(1);
  const actions = [{ id: made.id, action: "accept", text: "Fine." }];
  expect(await ok(app.post(`${asSeller}/comments/batch`, { base_version: 1, actions }))).toMatchObject({
    comments: [{ accepted_in: 2, replies: [{ from: "seller", text: "Fine." }] }],
    written: { version: 2, base_version: 1 },
  });
  expect((await ok(app.get(`${room}/documents/2?clause=1.2`))).text.trim()).toBe(
    "1.2 Late sums bear interest of 4% a year.",
  );
  expect(await ok(app.get(`${room}/comments?status=open`))).toEqual({ comments: [], version: 2, open_comments: 0 });

  const stranger = await newApp(server, team);
  expect((await stranger.get(`${room}/comments`)).status).toBe(404);
  expect((await stranger.post(`${asBuyer}/comments/${made.id}`, { action: "reply", text: "Hi" })).status).toBe(404);
  await ok(app.post(`${room}/close`));
  expect(await outcome(app.post(`${asBuyer}/comments/${made.id}`, { action: "reply", text: "Hi" }))).toBe(
    "409 room_closed",
  );
});
