import { callServer } from "../call-server";
import type { Place } from "../place";
import type { OwnKey } from "./own-key";

/** JOSE is loaded on demand, because it would slow every other command. */
export const loadOwnKey = async (name: string): Promise<OwnKey> => (await import("./own-key")).ownKeyOf(name);

/** Gives the name's key to a seat that it holds already. */
export async function giveKey(place: Place, retry: number): Promise<void> {
  const { publicKey, fingerprint } = await loadOwnKey(place.name);
  await callServer(`${place.room.api}/me`, { method: "PATCH", body: { publicKey }, token: place.kept.token, retry });
  place.keep({ fingerprint });
}

export const keyLine = (fingerprint: string | undefined): string | false =>
  !!fingerprint && `Key:    ${fingerprint} (your fingerprint, which the other parties can compare)`;
