import { z } from "zod";
import { versionRequest, writeInput } from "../../documents/document.inputs";
import { fileName } from "../../files/file.inputs";
import { storableText } from "../../platform/validation";

/** JSON cannot hold bytes, so only a door can supply them. */
const fileBytes = z.custom<Uint8Array>((given) => given instanceof Uint8Array);

export const convertInput = z.object({ bytes: fileBytes.prefault(new Uint8Array()) });

const fileFields = {
  fromFile: storableText
    .nullish()
    .describe("The id of an uploaded Word, PDF or text file that gives the text. A `text` beside it corrects that."),
  name: fileName.nullish().describe("Beside a file as the body: its name."),
  preview: z.boolean().nullish().describe("With a file: gives its text and warnings, and saves nothing."),
  keepOriginal: z.boolean().nullish().describe("With a file: false keeps the file and its comments out of the room."),
};

export const versionOrFileRequest = versionRequest.extend(fileFields);

export const importInput = writeInput.extend({ ...fileFields, bytes: fileBytes.optional() });
export type ImportInput = z.infer<typeof importInput>;
