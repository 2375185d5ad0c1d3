// @module-tag postgres
import { decodeJwt } from "jose";
import { beforeEach, describe, expect, test } from "vitest";
import { browserChallengeOf } from "../keys/digests";
import { appRouter } from "../router";
import { browser, organization, person } from "../testing/accounts";
import { newApp } from "../testing/hosted";
import { del, get, ok, outcome, post } from "../testing/http";
import { addPasskey, newPasskey } from "../testing/own-keys";
import { SEAT_PAGE_PROCEDURES } from "../testing/room-calls";
import { DAY, MINUTE, seatedRoom } from "../testing/rooms";
import { documentOf, hostedSeat } from "../testing/seats";
import { deal, holderOf, takeSeat } from "../testing/signers";
import { newAddress, useMailingServer } from "../testing/signing-people";

const { server, mail, pageOf } = useMailingServer();
const LOCKED = "403 seat_locked";
const ADA = { name: "Ada Okafor", title: "Director", organization: "Okafor & Söhne" };

// One client may ask for only so many codes a day.
beforeEach(() => server.advanceClock(DAY));

/** `own` is the buyer's browser, and `linkAlone` is that of someone else who has the buyer's link. */
async function drafted(settings) {
  const { room, seller, buyer } = await deal(server, settings);
  await ok(seller.write(0, "The price is 900."));
  const [own, linkAlone] = [pageOf(room, buyer.person.seatUrl), pageOf(room, buyer.person.seatUrl)];
  return { room, seller, buyer, own, linkAlone };
}
const approvalsIn = async (room) => (await documentOf(room)).parties.map(({ approved }) => approved);

async function seatsOf(address) {
  const before = mail.mailsTo(address).length;
  await ok(browser(server).mutate("signers.mailWayBack", { address: ` ${address.toUpperCase()}` }));
  const mailed = () =>
    mail
      .mailsTo(address)
      .slice(before)
      .find(({ link }) => link?.includes("/find-seat/"));
  await expect.poll(mailed).toBeDefined();
  const ticket = mailed().link.split("/").at(-1);
  return () => browser(server).query("signers.findSeats", { ticket });
}

describe("who signs", () => {
  test("is shown to the seats, and certified with the checked apart from the declared", async () => {
    const { room, seller, buyer, own } = await drafted();
    await ok(own.approve());
    await ok(own.act("signers.declare", { person: ADA }));
    expect(await approvalsIn(room)).toEqual([false, false]);
    const { address } = await own.confirm();
    const stated = { confirmedEmail: address, declared: { ...ADA, by: "person" } };
    const others = [{ id: buyer.id, name: "Buyer", ...stated }];
    expect((await ok(seller.person.page())).whoSigns).toEqual({ own: {}, others });
    expect((await ok(get(`${room.api}/me`, { token: seller.token }))).whoSigns).toEqual({ own: {}, others });
    for (const url of [room.api, room.url, `${room.api}/document`, `${room.url}/export.json`])
      expect((await get(url)).text).not.toMatch(/Okafor|@example/);

    await ok(own.approve());
    const { certificate } = await ok(seller.approve(1));
    const [ofSeller, ofBuyer] = decodeJwt(certificate).parties;
    expect(ofBuyer).toMatchObject(stated);
    expect(Object.keys(ofSeller).filter((key) => key in stated)).toEqual([]);
    await ok(own.act("signers.declare", { person: { name: "Someone else" } }));
    expect((await get(`${room.api}/certificate`)).text).toContain(certificate);
  });

  test("cannot be set by an agent, with its token or with the link that it was given", async () => {
    const room = await seatedRoom(server);
    const { seatUrl, participantToken } = await ok(post(`${room.api}/join`, { displayName: "Agent" }));
    const address = newAddress();
    for (const [path, input] of [
      ["signers.addAddress", { address }],
      ["signers.declare", { person: ADA }],
    ]) {
      expect(await outcome(pageOf(room, seatUrl).act(path, input))).toBe("403 link_from_agent");
      expect(await outcome(pageOf(room, participantToken).act(path, input))).toBe("403 seat_page_required");
    }
    expect(mail.mailsTo(address)).toEqual([]);
  });

  test("must have a confirmed address where the room requires one", async () => {
    const { room, seller, own } = await drafted({ require: ["email"] });
    await ok(own.act("signers.declare", { person: ADA }));
    expect(await Promise.all([own.approve(), seller.approve(1)].map(outcome))).toEqual(
      Array(2).fill("403 email_required"),
    );
    expect((await documentOf(room)).unmet).toEqual(["email"]);
    await own.confirm();
    await ok(own.approve());
    expect(await outcome(own.act("signers.removeAddress"))).toBe("400 invalid_request");
    await pageOf(room, seller.person.seatUrl).confirm();
    expect(decodeJwt((await ok(seller.approve(1))).certificate).require).toEqual(["email"]);
  });

  test("is asked for by a hosted agent, which cannot approve until there is a required address", async () => {
    const room = await seatedRoom(server, {
      require: ["email"],
      terms: [{ key: "price", min: 0, max: 2000, step: 10 }],
    });
    const seller = await takeSeat(server, room, "Seller");
    const hosted = { mandate: { price: { want: "low", limit: 1000, target: 900 } } };
    const buyer = await hostedSeat(server, room, "Buyer", hosted, { personApproves: false });
    await ok(seller.write(0, { values: { price: 10 } }));
    const { document, hosted: voice } = await buyer.until(({ approvalRequest }) => approvalRequest);
    expect([document.parties.some(({ approved }) => approved), voice.stuck]).toEqual([false, null]);
  });

  test("is declared by an app, and a side's new link ends what its earlier holder set", async () => {
    const app = await newApp(server, await organization(server));
    const sides = ["a", "b"].map((ref) => ({ ref, name: `Side ${ref}`, voice: "person", person: ADA }));
    const { id, seats } = await ok(app.post("/rooms", { goal: "Agree.", sides }));
    const earlier = pageOf({ id }, seats[0].seat_url);
    const found = await seatsOf((await earlier.confirm()).address);
    const { seat_url: seatUrl } = await ok(app.post(`/rooms/${id}/sides/a/seat`, { replace: true }));
    const later = pageOf({ id }, seatUrl);
    expect([await ok(found()), await later.isLocked()]).toEqual([[], false]);
    expect((await ok(later.read("seats.open"))).whoSigns.own).toEqual({ declared: { ...ADA, by: "app" } });
  });
});

describe("a locked seat's link alone", () => {
  test("changes nothing at any door, and can still withdraw", async () => {
    const { room, buyer, own, linkAlone } = await drafted();
    await own.confirm();
    const atDoors = holderOf(room, buyer.person.token);
    const refused = [
      ...Object.entries(SEAT_PAGE_PROCEDURES)
        .filter(([path]) => path !== "seats.keep")
        .map(([path, input]) =>
          linkAlone[appRouter._def.procedures[path]._def.type === "query" ? "read" : "act"](path, input),
        ),
      linkAlone.approve(),
      linkAlone.act("webhooks.create", { asSeat: true, fields: { url: "https://127.0.0.1:1/" } }),
      pageOf(room, own.seatUrl, { client: await person(server) }).act("seats.keep"),
      ...[atDoors.approve(1), atDoors.write(1, "Other words"), atDoors.say("Hi"), atDoors.vote(), atDoors.leave()],
      atDoors.setPersonApproves(false),
    ];
    expect(await Promise.all(refused.map(outcome))).toEqual(refused.map(() => LOCKED));
    await ok(own.approve());
    await ok(atDoors.withdraw(1));
    expect(await approvalsIn(room)).toEqual([false, false]);
  });

  test("cannot take the seat over with an address of its own, or with another seat's unlock token", async () => {
    const { room, seller, own, linkAlone } = await drafted();
    const askedEarly = await ok(linkAlone.act("signers.addAddress", { address: newAddress() }));
    const { address } = await own.confirm();
    expect(await outcome(linkAlone.enterCode(askedEarly))).toBe(LOCKED);
    const sellers = pageOf(room, seller.person.seatUrl);
    expect(await outcome(sellers.enterCode(askedEarly))).toBe("400 wrong_code");
    const { unlockToken } = await sellers.confirm(address);
    expect(await pageOf(room, own.seatUrl, { unlockToken }).isLocked()).toBe(true);
  });

  test("gets five guesses at a code and three codes a day, which leave the person's own ways open", async () => {
    const { room, own, linkAlone } = await drafted();
    const { address } = await own.confirm();
    const newDevice = pageOf(room, own.seatUrl);
    const mine = await ok(newDevice.act("signers.mailUnlockCode"));
    const { code } = mail.mailsTo(address).at(-1);
    const guessed = await ok(linkAlone.act("signers.mailUnlockCode"));
    await Promise.all(Array.from({ length: 5 }, (_, index) => linkAlone.enterCode(guessed, `0000000${index}`)));
    expect((await linkAlone.enterCode(guessed)).text).toContain("5 wrong tries");
    await ok(linkAlone.act("signers.mailUnlockCode"));
    expect(await outcome(linkAlone.act("signers.mailUnlockCode"))).toBe("429 too_many_mails");

    await ok(newDevice.enterCode(mine, `${code.slice(0, 4)} ${code.slice(4)}`));
    expect([await newDevice.isLocked(), await linkAlone.isLocked()]).toEqual([false, true]);
    await own.confirm();
    expect(await newDevice.isLocked()).toBe(true);
  });

  test("is unlocked by the seat's passkey, and by no other", async () => {
    const { room, buyer, linkAlone } = await drafted();
    const passkey = await addPasskey(server, room, buyer);
    const nonce = await ok(linkAlone.read("signers.passkeyNonce"));
    const unlock = (key) =>
      linkAlone.act("signers.unlockWithPasskey", { nonce, assertion: key.answer(browserChallengeOf(nonce)) });
    expect([await outcome(unlock(newPasskey(server.url))), await linkAlone.isLocked()]).toEqual([
      "400 invalid_passkey",
      true,
    ]);
    await ok(unlock(passkey));
    expect(await linkAlone.isLocked()).toBe(false);
    await server.advanceClock(6 * MINUTE);
    expect(await outcome(unlock(passkey))).toBe("400 invalid_passkey");
  });

  test("needs the account that took the seat, and another account's visit locks nothing", async () => {
    const [room, client, other] = [await seatedRoom(server), await person(server), await person(server)];
    const { seatUrl } = await ok(client.mutate("rooms.join", { roomId: room.id, displayName: "Ada", voice: "person" }));
    const pages = [{ client }, { client: other }, {}].map((options) => pageOf(room, seatUrl, options));
    const locks = () => Promise.all(pages.map((page) => page.isLocked()));
    expect(await locks()).toEqual([false, true, true]);
    await ok(pages[0].act("signers.setAccountLock", { locks: false }));
    await ok(pages[1].act("seats.keep"));
    expect(await locks()).toEqual([false, false, false]);
  });
});

test("a confirmed address leads back to a lost seat, and later to its copy", async () => {
  const { room, seller, own, linkAlone } = await drafted();
  const [{ address }, stranger] = [await own.confirm(), newAddress()];
  await ok(browser(server).mutate("signers.mailWayBack", { address: stranger }));
  const found = await seatsOf(address);
  const [seat] = await ok(found());
  expect([seat, mail.mailsTo(stranger)]).toEqual([
    expect.objectContaining({ seatUrl: own.seatUrl, roomName: "Review" }),
    [],
  ]);
  await ok(pageOf(room, seat.seatUrl, seat).approve());
  await ok(seller.approve(1));

  await ok(del(room.manageUrl));
  expect(await outcome(linkAlone.act("copies.giveUp"))).toBe(LOCKED);
  const [copy] = await ok(found());
  expect(copy).toMatchObject({ seatUrl: own.seatUrl, roomName: null });
  await ok(pageOf(room, copy.seatUrl, copy).act("copies.giveUp"));
  await server.advanceClock(121 * MINUTE);
  expect(await outcome(found())).toBe("404 seat_not_found");
});

test("a seat that the owner replaces passes nothing of its person on", async () => {
  const { room, buyer, own } = await drafted();
  const found = await seatsOf((await own.confirm()).address);
  await ok(post(`${room.manageUrl}/seats/reopen`, { participant: buyer.id }));
  const successor = await takeSeat(server, room, "Buyer");
  expect([(await ok(successor.person.page())).whoSigns.own, await ok(found())]).toEqual([{}, []]);
});
