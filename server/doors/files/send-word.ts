import { create as contentDisposition } from "content-disposition";
import { WORD_TYPE, type WordFile } from "../../contracts/word-out/word.inputs";
import { send, type Call } from "../call";

export const WORD_REPLY = { 200: { description: "A Word file.", type: WORD_TYPE } };

export function sendWord(call: Call, { name, base64 }: WordFile): Response {
  const headers = { "content-type": WORD_TYPE, "content-disposition": contentDisposition(name) };
  return send(call, 200, Buffer.from(base64, "base64"), headers);
}
