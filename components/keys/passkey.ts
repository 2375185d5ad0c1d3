import { startAuthentication, startRegistration } from "@simplewebauthn/browser";
import { z } from "zod";
import { PageFailure } from "@/components/api/failure";
import type { useTRPCClient } from "@/components/api/trpc";
import type { DocumentView } from "@/server/documents/document.types";
import { sha256Of } from "@/server/documents/verify";
import { approvalChallengeOf, browserChallengeOf } from "@/server/keys/digests";
import type { Assertion } from "@/server/keys/key.types";
import { isStatementOf } from "@/server/keys/statement";
import type { SeatPage } from "@/server/seats/seat.types";

// Import this file with `import()`, so that a page loads the passkey's code only when it is used.

type Api = ReturnType<typeof useTRPCClient>;

interface Passkey {
  passkeyId: string;
  fingerprint?: string;
}

export async function makePasskey(api: Api, roomId: string): Promise<Passkey> {
  const optionsJSON = await api.keys.passkeyOptions.query({ roomId });
  const { id: host = location.hostname } = optionsJSON.rp;
  if (host !== location.hostname) {
    const hint = "Open this page there. If that is an IP address, ask the operator to give PUBLIC_URL a host name.";
    throw new PageFailure(`This server makes passkeys only for ${host}.`, hint);
  }
  const response = await startRegistration({ optionsJSON }).catch(() => {
    throw new PageFailure("No passkey was made.", "It was cancelled, or this device cannot make one. Try again.");
  });
  const { fingerprint } = await api.keys.addPasskey.mutate({ roomId, response });
  return { passkeyId: response.id, fingerprint };
}

async function answerWithPasskey(passkeyId: string, challenge: string): Promise<Assertion> {
  const allowCredentials = [{ id: passkeyId, type: "public-key" as const }];
  const { response } = await startAuthentication({ optionsJSON: { challenge, allowCredentials } }).catch(() => {
    const hint =
      "It was cancelled, or it is on another device. If it is lost, replace it under “Your seat”, in a browser where the seat is unlocked.";
    throw new PageFailure("Your passkey did not answer.", hint);
  });
  const { clientDataJSON, authenticatorData, signature } = response;
  return { clientDataJSON, authenticatorData, signature };
}

export async function unlockWithPasskey(api: Api, roomId: string, passkeyId: string): Promise<void> {
  const nonce = await api.signers.passkeyNonce.query({ roomId });
  const assertion = await answerWithPasskey(passkeyId, browserChallengeOf(nonce));
  await api.signers.unlockWithPasskey.mutate({ roomId, nonce, assertion });
}

const statedNames = z.object({ origin: z.string(), agreementId: z.string() });

/** Signs the version that is on screen, and first makes a passkey if the seat has none. */
export async function signShown(api: Api, page: SeatPage, shown: DocumentView): Promise<Assertion> {
  const { room, seat, passkeyId } = page;
  const { roomId } = room;
  const { version, values, files = [], text = "" } = shown;
  const passkey = passkeyId ? { passkeyId, fingerprint: seat.fingerprint } : await makePasskey(api, roomId);
  const { fingerprint } = passkey;
  const parties = shown.parties.map((party) => (party.id === seat.participantId ? { ...party, fingerprint } : party));
  const document = { version, values, files, sha256: await sha256Of(new TextEncoder().encode(text)) };
  // Only the origin and the agreement's id are taken from the server's statement. The rest must be what is on screen.
  const { statement = "" } = await api.documents.get.query({ roomId, version });
  const { origin: iss, agreementId } = statedNames.parse(JSON.parse(statement));
  if (!isStatementOf(statement, { iss, agreementId, test: room.test, document, parties })) {
    const hint = "A party or a key may have changed just now. Check the text and its parties, and sign again.";
    throw new PageFailure("Nothing was signed, because the server’s statement is not what this page shows.", hint);
  }
  return answerWithPasskey(passkey.passkeyId, await approvalChallengeOf(statement));
}
