import { expect } from "vitest";
import { verifyPdf } from "../pdf/verify/verify-pdf";
import { download } from "./files";
import { get, ok } from "./http";

/** Has both sides of a `deal` agree on its next version, and gives the reply to the last approval. */
export async function agreeOn({ room, seller, buyer }, fields) {
  const { version } = await ok(seller.write((await room.view()).documentVersion ?? 0, fields));
  await ok(seller.approve(version));
  return ok(buyer.approve(version));
}

/** Downloads a PDF, and asks again for as long as the server says that it is still being made. */
export async function pdfAt(url, token) {
  for (;;) {
    const { status, headers, bytes } = await download(url, token && { authorization: `Bearer ${token}` });
    if (status === 503 && bytes.includes("still being made")) continue;
    expect([status, headers.get("content-type")], String(bytes.subarray(0, 300))).toEqual([200, "application/pdf"]);
    return bytes;
  }
}

/** The findings of a PDF that must verify with the server's keys. */
export async function verified(server, pdf) {
  const serverKeys = await ok(get(`${server.url}/.well-known/jwks.json`));
  const findings = await verifyPdf(new Uint8Array(pdf), { serverKeys });
  expect(findings.problem).toBeUndefined();
  return findings;
}
