import { z } from "zod";
import { convertInput, versionOrFileRequest } from "../contracts/import/import.inputs";
import { filePreview, importedVersion } from "../contracts/import/import.types";
import { sideRef } from "./hosted-requests.types";

const { baseVersion, note, values, preview } = versionOrFileRequest.shape;

export const sideFileQuery = z.object({ base_version: baseVersion, note, values, preview });
export const sideFileInput = sideRef.extend({ ...sideFileQuery.shape, ...convertInput.shape });
export type SideFileInput = z.infer<typeof sideFileInput>;

export const sideVersion = importedVersion
  .omit({ offersLeft: true, originalId: true })
  .extend({ offers_left: importedVersion.shape.offersLeft });
export const sideFileReply = z.union([sideVersion, filePreview]);
export type SideFileReply = z.infer<typeof sideFileReply>;
