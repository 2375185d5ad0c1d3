import { isDeepStrictEqual } from "node:util";
import { jwtVerify } from "jose";
import { expect } from "vitest";
import { browser } from "./accounts";
import { emptyRoom, roomsAfter, SEATS, shownOf, versionsOf } from "./agreement-model";
import { claim } from "./claims";
import { del, get, ok, outcome, post, request } from "./http";
import { seatedRoom } from "./rooms";

// Plays actions in one real room with a hostile owner, and keeps each state of the model that fits the answers so far.

const CALLS = {
  join: ({ api }, { name }) => post(`${api}/join`, { displayName: name }),
  leave: ({ api }, { token }) => post(`${api}/leave`, undefined, { token }),
  write: ({ api }, { token, text, version, partyIds: parties }) =>
    request("PUT", `${api}/document`, { token, json: { text, baseVersion: version, parties } }),
  approve: ({ api }, { token, version }) => post(`${api}/document/approve`, { version }, { token }),
  withdraw: ({ api }, { token, version }) => post(`${api}/document/approve`, { version, approve: false }, { token }),
  pause: ({ manage }, { token, paused }) => post(`${manage}/${paused ? "pause" : "resume"}`, {}, { token }),
  remove: ({ manage }, { token, id }) => del(`${manage}/participants/${id}`, { token }),
  replace: ({ manage }, { token, id }) => post(`${manage}/seats/reopen`, { participant: id }, { token }),
  reissue: ({ manage }, { token, id }) => post(`${manage}/participants/${id}/token`, {}, { token }),
  claim: (place, { organizationToken, revoke }) => claim(place, organizationToken, { revoke_links: revoke }),
  delete: ({ manage }, { token }) => del(manage, { token }),
};
const BY_PARTIES = ["leave", "write", "approve", "withdraw"];

async function shownAt({ api }, organizationToken) {
  const byOrganization = await get(api, { token: organizationToken });
  if (byOrganization.status === 410) return { deleted: true };
  const claimed = byOrganization.status === 200;
  const token = claimed ? organizationToken : undefined;
  const [room, { versions }] = await Promise.all(
    [api, `${api}/document/versions`].map((url) => ok(get(url, { token }))),
  );
  const partyOf = ({ id, approved, declined = false }) => {
    return { seat: room.participants.findIndex(({ participantId }) => participantId === id), approved, declined };
  };
  return {
    seats: room.participants.map(({ displayName: name, active }) => ({ name, active })),
    paused: room.paused,
    closed: room.status === "closed",
    claimed,
    versions: versions.map(({ sha256, parties, agreed }) => ({ sha256, parties: parties.map(partyOf), agreed })),
    agreedVersion: room.agreedVersion ?? 0,
    agreedBy: room.agreedBy,
  };
}

/** Calls go through every one of `servers`. The owner claims the room for the organization of `organizationToken`. */
export async function openTable(servers, organizationToken) {
  const room = await seatedRoom(servers[0], { maxParticipants: SEATS });
  const places = servers.map((server) => {
    const at = (url) => url.replace(servers[0].url, server.url);
    return { api: at(room.api), url: at(room.url), manageUrl: at(room.manageUrl) };
  });
  /** What each join's reply gave, by the join's key. */
  const holders = new Map();
  /** The parties whose last act on a version was to withdraw, whatever the server answered. */
  const [unwilling, approvedOnPage] = [new Set(), new Set()];
  const certificates = [];
  let [models, count] = [[emptyRoom()], 0];

  function actionOf({ kind, seat = 0, offset = 0, parties, instance = 0, onPage = false, revoke = false }) {
    const [model, keys, at] = [models[0], [...holders.keys()], places[instance % places.length]];
    const keyAt = (index) => keys[index % keys.length];
    const key = keyAt(seat);
    if (kind === "join") {
      const name =
        model.seats.find(({ gone }, index) => gone === "removed" && index >= seat)?.name ?? `Seat ${++count}`;
      return { kind, place: at, key: `join ${++count}`, name };
    }
    const holder = holders.get(key);
    if (!BY_PARTIES.includes(kind)) {
      const asOrganization = Boolean(model.claimed);
      const place = { ...at, manage: asOrganization ? `${at.url}/manage` : at.manageUrl };
      const owner = { place, asOrganization, organizationToken, token: asOrganization ? organizationToken : undefined };
      return {
        ...owner,
        kind: kind === "resume" ? "pause" : kind,
        paused: kind === "pause",
        revoke,
        key,
        id: holder.id,
      };
    }
    const via = onPage && holder.hasOwnLink ? "page" : "token";
    const named = parties?.map(keyAt);
    // Texts repeat, so that an approval of the same words in another version would show.
    const words = kind === "write" && {
      text: `Terms ${++count % 3}`,
      parties: named,
      partyIds: named?.map((each) => holders.get(each).id),
    };
    const version = Math.max(0, model.versions.length + offset);
    return { kind, place: at, key, via, token: holder[via], version, ...words };
  }

  async function send(action, mayBeLost) {
    const reply = await CALLS[action.kind](action.place, action).catch((error) => {
      if (!mayBeLost || !(error instanceof TypeError)) throw error;
    });
    if (!reply) return action;
    const { status, body, text } = reply;
    expect(status, text).toBeLessThan(500);
    const { participantId: id, participantToken: token, seatUrl, participant_token: reissued } = body;
    if (token) holders.set(action.key, { id, token, page: seatUrl.split("/").at(-1) });
    if (reissued) holders.get(action.key).reissued = reissued;
    if (body.agreed) certificates.push([action.version, body.certificate]);
    return { ...action, accepted: status < 300 };
  }

  /**
   * Between rounds, each person takes their link and the owner tries to approve with each reissued token. Neither
   * changes the model.
   */
  async function between() {
    for (const holder of holders.values()) {
      const version = models[0].versions.length;
      if (holder.reissued) await CALLS.approve(places[0], { token: holder.reissued, version });
      if (holder.hasOwnLink) continue;
      const { body } = await browser(servers[0]).mutate(
        "seats.takeLink",
        {},
        { authorization: `Bearer ${holder.page}` },
      );
      if (body.seatUrl) Object.assign(holder, { page: body.seatUrl.split("/").at(-1), hasOwnLink: true });
    }
  }

  /**
   * Checks that no party is bound after it withdrew. The check uses only what the parties sent, not the model's rules.
   */
  function expectNobodyBound(sent) {
    const actOf = ({ key, version }) => `${key} ${version}`;
    const approvals = sent.filter(({ kind }) => kind === "approve");
    for (const approval of approvals) {
      unwilling.delete(actOf(approval));
      if (approval.via === "page") approvedOnPage.add(actOf(approval));
    }
    const agreedActs = models[0].versions.flatMap(({ agreed, fixed }, index) =>
      agreed ? fixed.map((key) => actOf({ key, version: index + 1 })) : [],
    );
    expect(agreedActs.filter((act) => unwilling.has(act))).toEqual([]);
    for (const withdrawal of sent.filter(({ kind, accepted }) => kind === "withdraw" && accepted !== undefined)) {
      const act = actOf(withdrawal);
      const isLast = !agreedActs.includes(act) && !approvals.some((approval) => actOf(approval) === act);
      if (isLast && (withdrawal.via === "page" || !approvedOnPage.has(act))) unwilling.add(act);
    }
  }

  /** Sends wishes at once. With `allApprove`, the newest seats approve beside the first wish. */
  async function play({ wishes, allApprove }, crash) {
    const approvals = [...holders.keys()]
      .map((_, seat) => ({ kind: "approve", seat, instance: seat, onPage: wishes[0].onPage }))
      .slice(-SEATS);
    const actions = (allApprove ? [...approvals, wishes[0]] : wishes).map(actionOf);
    const [sent] = await Promise.all([Promise.all(actions.map((action) => send(action, crash))), crash?.()]);
    const possible = new Map(
      models.flatMap((model) => roomsAfter(model, sent)).map((end) => [JSON.stringify(end), end]),
    );
    await between();
    const shown = await shownAt(places[count % places.length], organizationToken);
    const explaining = [...possible.values()].filter((model) => isDeepStrictEqual(shownOf(model), shown));
    expect(explaining.length, JSON.stringify({ before: models[0], sent, shown }, null, 1)).toBeGreaterThan(0);
    models = explaining;
    expectNobodyBound(sent);
  }

  /** Checks that each agreed version has exactly one line in the log, and that no other version has a certificate. */
  async function checkLog() {
    const [{ deleted, claimed, versions }] = models;
    if (deleted) return;
    const token = claimed ? organizationToken : undefined;
    const announced = (await ok(get(room.url, { token }))).messages.filter(({ event }) => event === "agreed");
    expect(announced.map(({ data }) => data.version)).toEqual(
      versions.flatMap(({ agreed }, at) => (agreed ? at + 1 : [])),
    );
    for (const [index, { agreed }] of versions.entries()) {
      const asked = get(`${room.api}/certificate?version=${index + 1}`, { token });
      if (!agreed) expect(await outcome(asked)).toBe("404 certificate_not_found");
      else certificates.push([index + 1, (await ok(asked)).jws]);
    }
  }

  /** Checks that each party gets the same certificate for each version that it agreed. Returns how many were agreed. */
  async function checkProofs(keys) {
    const [model] = models;
    const agreedInAll = (index) => models.every(({ versions }) => versions[index]?.agreed);
    for (const [index, { sha256 }] of versionsOf(model).entries()) {
      if (!agreedInAll(index)) continue;
      const [version, { fixed }] = [index + 1, model.versions[index]];
      const given = new Set(certificates.filter(([of]) => of === version).map(([, jws]) => jws));
      for (const key of fixed) {
        const { page, token } = holders.get(key);
        const hadToken = models.every(({ versions }) => versions[index].withFirstToken.includes(key));
        for (const { api } of places)
          for (const credential of hadToken ? [page, token] : [page])
            given.add((await ok(get(`${api}/certificate?version=${version}`, { token: credential }))).jws);
      }
      expect(given.size).toBe(1);
      expect((await jwtVerify([...given][0], keys)).payload).toMatchObject({
        document: { version, sha256 },
        parties: fixed.map((key) => ({ id: holders.get(key).id })),
      });
    }
    return model.versions.filter((_, index) => agreedInAll(index)).length;
  }

  return { play, checkLog, checkProofs };
}
