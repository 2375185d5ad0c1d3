// @module-tag postgres
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  acceptance,
  decisionBy,
  EVIDENCE,
  linksIn,
  PANEL,
  progressOn,
  RECOMMEND,
  recordOf,
  REQUEST,
  superseding,
} from "../testing/coordination";
import { get, ok, post } from "../testing/http";
import { linkRoom, useSharedServer } from "../testing/rooms";

const server = useSharedServer();

/** Each list's path, and its name in a reply and in the export. */
const LISTS = [
  ...["proposals", "requests", "decisions", "corrections", "disputes", "supersessions", "publications", "events"].map(
    (name) => [name, name, name],
  ),
  ["panel/history", "events", "panel_history"],
];
const BY_REVISION = /^(requests|corrections|publications)$|^(corrections|publications)\//;
/** A recommendation and two acceptances, so that the first random moves have something to choose from. */
const OPENING = [3, 1, 1].map((n) => [0, n]);
const STATUSES = ["open", "in_progress", "blocked", "done", "withdrawn"];

const withoutEnvelope = ({ latest_message, expires_at, coordination_cursor, published_revision, ...rest }) => rest;
const withBareSources = (value) =>
  JSON.parse(
    JSON.stringify(value, (key, part) =>
      key === "source_messages" ? part.map(({ citation_url }) => citation_url) : part,
    ),
  );

/** Random moves. Each takes a number to choose by, and does nothing if the room has nothing to choose from. */
function movesIn(room, record) {
  const made = { pending: [], requests: [], decisions: [], accepted: [], reports: [] };
  const from = (list, move) => (n) => made[list].length > 0 && move(made[list][n % made[list].length], n);
  const modeFor = ({ kind }, n) =>
    kind !== "decision.proposal" ? {} : n % 3 ? acceptance(["Opener", "1"]) : RECOMMEND;

  function note({ status, body }, list, item) {
    expect([201, 409], JSON.stringify(body)).toContain(status);
    if (status === 201 && item(body)) made[list].push(item(body));
  }
  async function publish(proposal, n) {
    const reply = await record.publish(proposal, modeFor(proposal, n));
    note(reply, "requests", ({ request }) => request);
    note(reply, "accepted", (body) => body.accepted_record && body);
  }
  async function propose(kind, body, n) {
    const reply = await record.propose(kind, body, { source_message_ids: n % 2 ? ["1"] : [] });
    note(reply, "decisions", ({ proposal }) => kind === "decision.proposal" && proposal);
    note(reply, "pending", ({ proposal }) => proposal);
    if (reply.status === 201 && n % 4 > 0) await publish(reply.body.proposal, n);
  }
  const decide = (n) => propose("decision.proposal", decisionBy("Opener"), n);
  const correct = (target, n) => propose("claim.correction", { target, correction_text: `Fix ${n}` }, n);

  return [
    decide,
    decide,
    (n) => propose("request.create", { ...REQUEST, title: `Request ${n}` }, n),
    (n) => propose("panel.replace", { ...PANEL, phase: `Phase ${n}` }, n),
    (n) => correct({ type: "message", message_id: "1" }, n),
    from("requests", ({ published_revision, progress }, n) => {
      const claim_path = [progress ? "status" : "title"];
      return correct({ type: "publication", published_revision, claim_path }, n);
    }),
    from("requests", ({ request_id }, n) =>
      propose("request.progress", progressOn(request_id, STATUSES[n % 5], { evidence: [EVIDENCE] }), n),
    ),
    from("decisions", ({ proposal_id }, n) => {
      const position = {
        decision_proposal_id: proposal_id,
        decision_revision: 1,
        participant_label: "B",
        statement: "Hm",
      };
      return propose("decision.position", position, n);
    }),
    from("accepted", (old) => propose("decision.supersession", superseding(old, made.accepted.at(-1).proposal), 1)),
    from("accepted", async ({ decision }) =>
      note(await record.report(decision.accepted_record_id), "reports", ({ dispute }) => dispute),
    ),
    from("reports", (report) => ok(record.review(report))),
    from("pending", async (proposal) => note(await record.revise(proposal), "pending", (body) => body.proposal)),
    from("pending", async (proposal, n) => {
      const { status, body } = await record.rebase(proposal);
      await publish(status === 201 ? body.proposal : proposal, n);
    }),
    (n) => ok(room.say("Ann", `Line ${n}`)),
    async (n) => {
      const { expires_at } = await record.read();
      await ok(post(`${room.manageUrl}/retention`, { client_retry_id: `${n} ${expires_at}`, expires_at }));
    },
  ];
}

async function expectOneToWinARace(record) {
  const rivals = [await record.proposed("panel.replace", PANEL), await record.proposed("request.create", REQUEST)];
  const before = record.current();
  const replies = await Promise.all(rivals.map((rival) => record.publish(rival)));
  expect(replies.map(({ body }) => body.error?.code ?? body.published_revision).sort()).toEqual([
    before + 1,
    "stale_revision",
  ]);
}

/** Reads every list, and every detail that a list links to, at the present moment. */
async function readEverything(record) {
  const { coordination_cursor: cursor, published_revision: revision } = await record.read();
  const reads = new Map();
  const paths = new Set(["", "panel", ...LISTS.map(([path]) => path)]);
  for (const path of paths) {
    let through = BY_REVISION.test(path) ? revision : cursor;
    if (path.startsWith("proposals/")) through = (await record.read(`/${path}`)).proposal.revision;
    const address = `/${path}?limit=100&through=${through}`;
    reads.set(address, withoutEnvelope(await record.read(address)));
    for (const link of linksIn(reads.get(address), `${record.url}/`)) {
      if (!/\?|revisions/.test(link)) paths.add(link.slice(record.url.length + 1));
    }
  }
  return reads;
}

async function readInPages(record, path, name, limit) {
  let page = await record.read(`/${path}?limit=${limit}`);
  const items = page[name];
  while (page.has_more) {
    page = await record.read(`/${path}?limit=${limit}&after=${page.next_after}&through=${page.through}`);
    items.push(...page[name]);
  }
  return items;
}

test("old moments never change, pages add up to the export, and of two racing publications one wins", async () => {
  const moves = fc.array(fc.tuple(fc.nat(14), fc.nat(999)), { minLength: 30, maxLength: 30 });
  const operations = new Set();

  const property = fc.asyncProperty(moves, moves, fc.integer({ min: 2, max: 9 }), async (early, late, limit) => {
    const room = await linkRoom(server);
    const record = recordOf(room);
    const all = movesIn(room, record);
    async function play(chosen) {
      for (const [move, n] of chosen) await all[move](n);
      await expectOneToWinARace(record);
    }

    await play([...OPENING, ...early]);
    const then = await readEverything(record);
    await play(late);
    for (const [address, reply] of then) expect(withoutEnvelope(await record.read(address)), address).toEqual(reply);

    const exported = await ok(get(`${room.url}/export.json`));
    const { coordination } = exported;
    const newest = ({ proposal_id }, at, rows) => rows.findLastIndex((row) => row.proposal_id === proposal_id) === at;
    for (const [path, name, section] of LISTS) {
      const rows = section === "proposals" ? coordination.proposals.filter(newest) : coordination[section];
      expect(withBareSources(await readInPages(record, path, name, limit)), path).toEqual(withBareSources(rows));
    }
    expect(coordination.events).toHaveLength(exported.snapshot.coordination_cursor);
    expect(coordination.publications).toHaveLength(exported.snapshot.published_revision);
    for (const { operation } of coordination.events) operations.add(operation);
  });
  await fc.assert(property, { seed: 6, numRuns: 2, endOnFailure: true, unbiased: true });
  expect([...operations], [...operations].join()).toHaveLength(11);
}, 120_000);
