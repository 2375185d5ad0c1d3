import { expect, test } from "vitest";
import { verifyPdf } from "../../pdf/verify/verify-pdf";
import { DAY } from "../rooms";
import { agree } from "./deal-calls";
import { saveProof, verifyProof } from "./saved-proof";

/** These tests check that a release's agreements keep their proof, whatever happens to their rooms today. */
export function testAgreements(client, server, made) {
  const { send, get, ok, bytesOf } = client;

  test("every certificate is the same as it was, and today's exports verify with the keys that were saved", async () => {
    for (const [name, room] of Object.entries(made.agreements)) {
      const today = await saveProof(client, room);
      expect(JSON.parse(today.certificate), name).toEqual(JSON.parse(room.proof.certificate));
      await verifyProof({ ...today, keys: room.proof.keys });
    }
  });

  test("every agreement gets its PDF when that is first asked for, and it verifies with the keys that were saved", async () => {
    for (const [name, { api, appKey, proof }] of Object.entries(made.agreements)) {
      const pdf = await bytesOf(`${api}/agreement.pdf`, { token: appKey });
      const findings = await verifyPdf(new Uint8Array(pdf), { serverKeys: JSON.parse(proof.keys) });
      expect(findings, name).toMatchObject({ ...JSON.parse(proof.certificate), notAttached: [] });
    }
  });

  test.each([
    ["plain", 2, { text: "Price: 1000" }],
    ["withTerms", 2, { values: { rent: 1300, pets: "none" } }],
    ["byNamePasswords", 1, { text: "Price: 1000" }],
    ["withReplacedSeat", 2, { text: "Price: 1000" }],
  ])("the agreement %s is amended, and both its certificates verify against one export", async (name, old, change) => {
    const room = made.agreements[name];
    const amended = await agree(client, room, ["Buyer", "Seller"], { baseVersion: old, ...change });
    expect(amended).toMatchObject({ agreed: true, agreedVersion: old + 1 });

    const today = await saveProof(client, room);
    const written = JSON.parse(today.exports[0]).messages.filter(({ event }) => event === "written");
    expect(written.map(({ data }) => data?.version)).toEqual([...Array(old), old + 1]);
    const verdicts = [
      ...(await verifyProof({ ...today, exports: today.exports.slice(0, 1) })),
      ...(await verifyProof({ ...today, exports: today.exports.slice(1), certificate: room.proof.certificate })),
    ];
    expect(verdicts).toMatchObject(
      [old + 1, old].map((version) => ({ document: { version }, export: { agreed_version: old + 1 } })),
    );
  });

  test("each party keeps its certificate and files when the room is deleted", async () => {
    const { withFiles, byNamePasswords } = made.agreements;
    const [file] = (await get(`${withFiles.api}/document`)).files;
    const certificates = [await get(`${withFiles.api}/certificate`), await get(`${byNamePasswords.api}/certificate`)];
    for (const [index, { api, manage, seats }] of [withFiles, byNamePasswords].entries()) {
      await ok({ method: "DELETE", path: manage });
      for (const stranger of [{}, made.agreements.plain.seats.Buyer.credential])
        expect((await send({ path: `${api}/certificate`, ...stranger })).status).toBe(410);
      for (const { credential, pageKey } of Object.values(seats)) {
        for (const holder of pageKey ? [credential, { token: pageKey }] : [credential]) {
          const { keptUntil } = await get(`${api}/copy`, holder);
          expect(await get(`${api}/certificate`, holder)).toEqual({ ...certificates[index], keptUntil });
          expect((Date.parse(keptUntil) - server.now()) / DAY).toBeCloseTo(90, 1);
        }
      }
    }
    const bytes = await bytesOf(`${withFiles.api}/files/${file.id}`, withFiles.seats.Buyer.credential);
    expect(bytes.toString()).toBe("Two rooms");
  });
}
