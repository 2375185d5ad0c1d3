import { describe, test } from "vitest";
import { fixtureOf, unzip } from "./fixture";
import { RELEASES } from "./releases";
import { verifyProof } from "./saved-proof";

// What a party saved from a release has to verify for ever, with no server.
describe.each(RELEASES.filter(({ hasDocuments }) => hasDocuments))("a proof that was saved from $commit", (release) => {
  const { agreements } = JSON.parse(unzip(fixtureOf(release).made));
  test.each(Object.keys(agreements))("of the room %s verifies", (name) => verifyProof(agreements[name].proof));
});
