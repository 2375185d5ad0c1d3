import { expect, test } from "vitest";
import { fixtureOf, unzip } from "../../server/testing/upgrade/fixture";
import { checkCertificate } from "./check-certificate";
import { checkExport } from "./check-export";
import { savedExport } from "./saved-export";

// The upgrade tests check that the release's honest exports verify. These change them.
const { agreements } = JSON.parse(unzip(fixtureOf({ commit: "33ac4e3" }).made));

async function checkChanged(room, change) {
  const { proof } = agreements[room];
  const [{ jws }, keys, record] = [proof.certificate, proof.keys, proof.exports[0]].map((json) => JSON.parse(json));
  change(record.document.versions, record);
  return checkExport(savedExport.parse(record), { jws, keys, payload: await checkCertificate(jws, keys) });
}

const SECOND_HOLDER = "Buyer (holder 2 of this name)";

test.each([
  ["the second holder's version is given to the first", ([, agreed]) => (agreed.author = "Buyer")],
  ["the first holder's version is given to the second", ([draft]) => (draft.author = SECOND_HOLDER)],
  ["a version is given to a third holder", ([, agreed]) => (agreed.author = "Buyer (holder 3 of this name)")],
  [
    "the second holder's withdrawal is given to the first",
    ([draft]) => draft.parties.slice(1).forEach((party) => (party.approved = party.name === SECOND_HOLDER)),
  ],
])("a release's export of a replaced seat fails if %s", async (_, change) => {
  expect(await checkChanged("withReplacedSeat", () => {})).toMatchObject({ agreed_version: 2 });
  await expect(checkChanged("withReplacedSeat", change)).rejects.toThrow(/^Not verified. In the export, .*version \d/);
});

test.each([
  ["plain", "a note", ([draft]) => (draft.note = "Another")],
  ["plain", "an approval", ([draft]) => (draft.parties[0].approved = true)],
  ["plain", "a decline", ([draft]) => (draft.parties[0].declined = true)],
  ["withTerms", "an offer", ([draft]) => (draft.values.rent = 900)],
  ["withFiles", "a file", ([agreed]) => (agreed.files[0].sha256 = agreed.sha256)],
  ["withNamedParties", "a party", ([agreed]) => agreed.parties.push({ name: "Broker", approved: true })],
  ["amended", "the room's rules", (_, { room }) => (room.require = ["person"])],
  ["amended", "a line's facts", (_, { messages }) => (messages[0].data = {})],
])("a release's export of the room %s fails with %s that it did not have", async (room, _, change) => {
  await expect(checkChanged(room, change)).rejects.toThrow(/^Not verified. In the export/);
});
