import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { readConfig } from "../../platform/config";
import { SLOW } from "../../testing/command-line";
import { download, upload } from "../../testing/files";
import { del, get, ok, outcome, times } from "../../testing/http";
import { operatorsSealFiles, pdfsig, startTimestampAuthority } from "../../testing/pdf-seals";
import { agreeOn, pdfAt, verified } from "../../testing/pdfs";
import { canRun } from "../../testing/programs";
import { MINUTE } from "../../testing/rooms";
import { onPostgres, startServer } from "../../testing/server";
import { deal } from "../../testing/signers";
import { admin } from "../../testing/upgrade/client";
import { readSealContents, signatureOf, TIMESTAMP_ATTRIBUTE, unsignedAttributeOf } from "../verify/seal-contents";
import { operatorsCredentials } from "./seal-credentials";

const certificateOn = (pdf) => readSealContents(pdf).signedData.certificates[0].toString("hex");

test(
  "the server's own key lasts until it is rotated, and no quota or new signing key takes a PDF",
  { ...SLOW, tags: "postgres" },
  async () => {
    const server = await startServer({ env: { GUEST_QUOTA: "30KB", ROOM_FILES_MAX_BYTES: "1KB" } });
    onTestFinished(server.stop);
    const second = onPostgres ? await startServer({ alongside: server }) : server;
    onTestFinished(second.stop);
    const [made, later, last] = await times(3, () => deal(server));
    for (const each of [made, later, last]) await agreeOn(each, "Agreed.");
    await admin(".", server.env, "rotate-signing-key");
    const path = `/${made.room.id}/agreement.pdf`;
    const [pdf, same] = await Promise.all([server, second].map(({ url }) => pdfAt(url + path)));
    expect(same.equals(pdf)).toBe(true);
    await verified(server, pdf);
    expect(await outcome(upload(later.room.api, "a", "x".repeat(500), later.seller))).toMatch(/storage_quota/);

    await ok(del(made.room.manageUrl));
    await server.restart({ signal: "SIGKILL" });
    expect((await pdfAt(server.url + path, made.buyer.token)).equals(pdf)).toBe(true);
    expect(certificateOn(await pdfAt(`${later.room.url}/agreement.pdf`))).toBe(certificateOn(pdf));

    await admin(".", server.env, "rotate-signing-key");
    const underNewKeys = await pdfAt(`${last.room.url}/agreement.pdf`);
    await verified(server, underNewKeys);
    expect(certificateOn(underNewKeys)).not.toBe(certificateOn(pdf));

    for (const { room } of [later, last]) await admin(".", server.env, "delete-room", room.id);
    for (const { token } of [made.seller, made.buyer]) await ok(del(`${made.room.api}/copy`, { token }));
    await server.restart({
      async whileStopped({ prisma }) {
        expect(await prisma.agreementPdf.count()).toBe(0);
        expect(await prisma.file.count({ where: { discardAt: null } })).toBe(0);
        expect((await prisma.sealKey.findMany()).map(({ encryptedPem }) => atob(encryptedPem))).toEqual([
          expect.not.stringContaining("PRIVATE KEY"),
        ]);
      },
    });
  },
);

describe.runIf(canRun("openssl") && canRun("pdfsig"))(
  "with an operator's certificate and a timestamp authority",
  () => {
    let files, authority, server;
    beforeAll(async () => {
      [files, authority] = [operatorsSealFiles(), await startTimestampAuthority()];
      const TIMESTAMP_URL = authority.url.replace("//", "//user:p%40ss@");
      server = await startServer({
        env: { PDF_SEAL_FILE: files.pathOf("seal.pem"), PDF_SEAL_PASSWORD: "sesame", TIMESTAMP_URL },
      });
    }, SLOW.timeout);
    afterAll(async () => {
      await server?.stop();
      authority?.stop();
      files?.remove();
    });

    test("a wrong setting stops the start with a line that names it", SLOW, async () => {
      const check = async (env) => operatorsCredentials(readConfig(env));
      const PDF_SEAL_PASSWORD = "sesame";
      expect(await check({ PDF_SEAL_FILE: files.pathOf("seal.pem"), PDF_SEAL_PASSWORD })).toBeDefined();
      for (const name of ["missing", "seal.key", "seal.crt", "ca.key"])
        await expect(check({ PDF_SEAL_FILE: files.pathOf(name), PDF_SEAL_PASSWORD })).rejects.toThrow(
          /^PDF_SEAL_FILE .*$/,
        );
      await expect(check({ PDF_SEAL_FILE: files.pathOf("seal.p12") })).rejects.toThrow(/openssl pkcs12/);
      await expect(check({ PDF_SEAL_FILE: files.pathOf("seal.pem") })).rejects.toThrow(/PDF_SEAL_PASSWORD/);
      await expect(check({ PDF_SEAL_PASSWORD })).rejects.toThrow(/^PDF_SEAL_FILE is required/);
      await expect(check({ TIMESTAMP_URL: "tsa.example" })).rejects.toThrow(/^TIMESTAMP_URL /);
      await expect(check({ PDF_FONTS: files.pathOf("ca.key") })).rejects.toThrow(/^PDF_FONTS .* not a folder/);
      const env = { PDF_SEAL_FILE: files.pathOf("seal.pem"), PDF_SEAL_PASSWORD };
      await expect(startServer({ env, now: Date.now() + 3 * 24 * 60 * MINUTE })).rejects.toThrow(
        /PDF_SEAL_FILE .* valid only/,
      );
    });

    test("a kill while the PDF waits for its timestamp loses nothing", SLOW, async () => {
      const { pdfUrl } = await agreeOn(await deal(server), "Agreed.");
      authority.answer = () => new Promise(() => undefined);
      const cut = download(pdfUrl).catch(() => null);
      await expect.poll(() => authority.requests.length, SLOW).toBe(1);
      await server.halt("SIGKILL");
      await cut;
      authority.answer = (honest) => honest;
      await server.restart();
      await server.advanceClock(10_000);

      const pdf = await pdfAt(pdfUrl);
      expect((await verified(server, pdf)).seal).toMatchObject({ name: "Operator", timestamp: { by: "Timekeeper" } });
      expect(pdfsig(pdf)).toMatch(/Common Name: Operator[^]*Total document signed[^]*Signature is Valid/);
      const { signer } = readSealContents(pdf);
      const token = Buffer.from(unsignedAttributeOf(signer, TIMESTAMP_ATTRIBUTE).toBER());
      expect(authority.verify(token, Buffer.from(signatureOf(signer)))).toContain("Verification: OK");
      expect(authority.requests[0].authorization).toBe(`Basic ${btoa("user:p@ss")}`);
    });

    test("a room that wants many PDFs at once does not hold up another room's", SLOW, async () => {
      const [greedy, other] = [await deal(server), await deal(server)];
      const urls = [];
      for (const made of [other, greedy, greedy, greedy]) urls.push((await agreeOn(made, `${urls.length}.`)).pdfUrl);
      const [asked, held] = [authority.requests.length, []];
      authority.answer = (honest) => new Promise((resolve) => held.push(() => resolve(honest)));
      const waiting = urls.slice(1).map((url) => pdfAt(url));
      await expect.poll(() => held, SLOW).toHaveLength(1);
      authority.answer = (honest) => honest;
      await pdfAt(urls[0]);
      expect(authority.requests.length).toBe(asked + 2);
      held[0]();
      await Promise.all(waiting);
    });

    test("an authority that fails or lies delays the PDF, and nothing else", SLOW, async () => {
      const made = await deal(server);
      const { pdfUrl } = await agreeOn(made, "Agreed.");
      async function expectDelay(answer) {
        authority.answer = answer;
        const { status, headers, body } = await get(pdfUrl);
        expect([status, body.error.message]).toEqual([503, expect.stringContaining("timestamp authority")]);
        await server.advanceClock(Number(headers.get("retry-after")) * 1000);
      }
      await expectDelay(() => 500);
      await expectDelay(() => "<html>Welcome</html>");
      await expectDelay(() => authority.otherReply());
      await expectDelay((honest) => honest.with(-1, honest.at(-1) ^ 1));
      authority.answer = (honest) => honest;
      await verified(server, await pdfAt(pdfUrl));

      await server.advanceClock(20 * MINUTE);
      const amended = await agreeOn(made, "Amended.");
      expect(await outcome(get(amended.pdfUrl))).toBe("503 pdf_delayed");
      expect(server.output()).toContain("over ten minutes from this server's");
      const asked = authority.requests.length;
      const { bytes } = await download(`${made.room.url}/export.zip`);
      expect(String(bytes)).toMatch(/agreement-v1\.pdf[^]*about-the-pdfs\.txt/);
      expect(authority.requests.length).toBeLessThanOrEqual(asked + 1);
      expect(server.output()).not.toContain("p%40ss");
    });
  },
);
