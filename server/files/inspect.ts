import { createHash } from "node:crypto";
import { BINARY_TYPE, imageTypeOf, SIGNATURE_BYTES, TEXT_TYPE } from "./file-types";

export interface Findings {
  size: number;
  sha256: string;
  type: string;
}

/** Works out a file's size, hash and type from its chunks, because the uploader's name and type cannot be trusted. */
export class Inspection {
  size = 0;
  private readonly hash = createHash("sha256");
  private readonly utf8 = new TextDecoder("utf-8", { fatal: true });
  private imageType: string | undefined;
  private isText = true;

  add(chunk: Buffer): void {
    if (this.size === 0) this.imageType = imageTypeOf(chunk.toString("hex", 0, SIGNATURE_BYTES));
    this.size += chunk.length;
    this.hash.update(chunk);
    this.isText &&= !chunk.includes(0) && this.decodes(chunk);
  }

  end(): Findings {
    const type = this.imageType ?? (this.isText && this.decodes() ? TEXT_TYPE : BINARY_TYPE);
    return { size: this.size, sha256: this.hash.digest("hex"), type };
  }

  private decodes(chunk?: Buffer): boolean {
    try {
      this.utf8.decode(chunk, { stream: chunk !== undefined });
      return true;
    } catch {
      return false;
    }
  }
}
